#include "symbols/dwarf/dwarf_library.h"

#include "model/cancellation.h"

#include <algorithm>

namespace cyclesight {

/// How libdwarf reads `m_sections`.
struct DwarfLibrary::Callbacks {
    static DwarfLibrary &self(void *library) { return *static_cast<DwarfLibrary *>(library); }
    static Section &sectionAt(void *library, std::size_t index) { return self(library).m_sections[index]; }
    static Dwarf_Unsigned sectionCount(void *library) { return self(library).m_sections.size(); }
    static bool isBigEndian(void *library) { return self(library).elf.encoding().bigEndian; }
    static Dwarf_Small offsetBytes(void * /*library*/) { return 4; }

    static Dwarf_Small addressBytes(void *library)
    {
        return static_cast<Dwarf_Small>(self(library).elf.encoding().addressBytes);
    }

    /// It limits lengths and sizes a hash table. Decompressed sections may be longer than their file.
    static Dwarf_Unsigned totalBytes(void *library)
    {
        Dwarf_Unsigned total = self(library).elf.fileSize();
        for (const Section &each : self(library).m_sections) {
            total += each.size;
        }
        return total;
    }

    template <typename Index>
    static int loadSection(void *library, Index index, Dwarf_Small **bytes, int * /*error*/)
    {
        *bytes = reinterpret_cast<Dwarf_Small *>(sectionAt(library, index).bytes.data());
        return DW_DLV_OK;
    }
};

DwarfLibrary::DwarfLibrary(const ElfFile &file) : elf(file), m_methods(libdwarf::makeMethods<Callbacks>())
{
    // An object file's debug information means nothing until the linker has applied its relocations.
    if (elf.isObjectFile()) {
        return;
    }
    ranges = load(".debug_ranges");
    rangeLists = load(".debug_rnglists");
    for (const char *name : {".debug_info", ".debug_abbrev", ".debug_str", ".debug_str_offsets", ".debug_addr",
                             ".debug_line", ".debug_line_str", ".debug_frame", ".eh_frame"}) {
        std::string bytes = load(name);
        if (const std::size_t size = bytes.size(); size != 0) {
            bytes.append(dwarfSectionPadding, '\0');
            const auto header = std::ranges::find(elf.sections(), name, &ElfSection::name);
            m_sections.push_back({name, header != elf.sections().end() ? header->address : 0, size, std::move(bytes)});
        }
    }
    infoBytes = section(".debug_info").size();
    call(dwarf_object_init_b, &m_access, nullptr, nullptr, unsigned{DW_GROUPNUMBER_ANY}, &debug);
}

DwarfLibrary::~DwarfLibrary()
{
    if (debug != nullptr) {
        libdwarf::finish(debug);
    }
}

std::string_view DwarfLibrary::section(std::string_view name) const
{
    const auto found = std::ranges::find(m_sections, name, &Section::name);
    return found != m_sections.end() ? std::string_view(found->bytes).substr(0, found->size) : std::string_view();
}

std::string DwarfLibrary::load(const char *name)
{
    throwIfCancelled();
    std::optional<std::string> bytes = elf.readSection(name);
    damaged = damaged || !bytes;
    return std::move(bytes).value_or("");
}

} // namespace cyclesight
