#pragma once

#include "symbols/dwarf/libdwarf_versions.h"
#include "symbols/elf/elf_file.h"

#include <optional>
#include <string>
#include <vector>

namespace cyclesight {

/// libdwarf checks some lengths late or not at all, so this many zeros follow each section.
inline constexpr std::size_t dwarfSectionPadding = 256;

/// An open libdwarf. It gets its sections from our ELF reader, and so never opens a file.
class DwarfLibrary {
public:
    explicit DwarfLibrary(const ElfFile &file);
    ~DwarfLibrary();
    DwarfLibrary(const DwarfLibrary &) = delete;
    DwarfLibrary &operator=(const DwarfLibrary &) = delete;

    /// Calls a function of libdwarf, whose last parameter is the error. False if there is no such thing, or on an
    /// error.
    template <typename Function, typename... Arguments>
    bool call(Function function, Arguments... arguments)
    {
        Dwarf_Error error = nullptr;
        const int result = function(arguments..., &error);
        if (result == DW_DLV_ERROR) {
            damaged = true;
            dwarf_dealloc_error(debug, error);
        }
        return result == DW_DLV_OK;
    }

    /// Reads an attribute with one of libdwarf's dwarf_form functions.
    template <typename Value>
    std::optional<Value> attribute(Dwarf_Die die, unsigned name, int (*read)(Dwarf_Attribute, Value *, Dwarf_Error *))
    {
        Dwarf_Attribute found = nullptr;
        if (!call(dwarf_attr, die, static_cast<Dwarf_Half>(name), &found)) {
            return std::nullopt;
        }
        Value value{};
        const bool valid = call(read, found, &value);
        dwarf_dealloc_attribute(found);
        return valid ? std::optional(value) : std::nullopt;
    }

    /// One of those that libdwarf was given; empty if the file lacks it.
    std::string_view section(std::string_view name) const;

    const ElfFile &elf;
    Dwarf_Debug debug = nullptr; ///< Null if the file has no debug information.
    bool damaged = false;
    std::uint64_t infoBytes = 0;

    // We read range lists ourselves: libdwarf 20210528 crashes on a damaged .debug_rnglists, even if it is never asked
    // for a list.
    std::string ranges;
    std::string rangeLists;
    struct Unit {
        Dwarf_Half version = 0;
        Dwarf_Half offsetBytes = 4;
        ElfEncoding encoding;
        std::uint64_t baseAddress = 0;
        std::uint64_t rangeListsBase = 0;
    } unit; ///< The one that is being visited.

private:
    struct Section {
        const char *name = "";
        std::uint64_t address = 0;
        std::uint64_t size = 0;
        std::string bytes;
    };

    struct Callbacks;

    std::string load(const char *name);

    std::vector<Section> m_sections{1}; ///< As in ELF, the first is empty.
    libdwarf::Methods m_methods;
    libdwarf::Access m_access{this, &m_methods};
};

} // namespace cyclesight
