#include "symbols/footprint/source_files.h"

#include "symbols/dwarf/dwarf_reader.h"

#include <algorithm>
#include <array>

namespace cyclesight {
namespace {

std::string lastPathParts(const std::string &path, int count)
{
    std::size_t slash = path.size();
    for (; count > 0 && slash != std::string::npos; --count) {
        slash = slash > 0 ? path.rfind('/', slash - 1) : std::string::npos;
    }
    return slash == std::string::npos ? path : path.substr(slash + 1);
}

/// The folders of two builds may differ, so that only the end of a path can match their files.
void shortenPaths(std::vector<Footprint::Unit> &units)
{
    constexpr int maxParts = 6;
    std::vector<std::string> shortest(units.size());
    for (int parts = maxParts; parts > 0; --parts) {
        std::map<std::string, int> uses;
        for (const Footprint::Unit &unit : units) {
            ++uses[lastPathParts(unit.file, parts)];
        }
        for (std::size_t index = 0; index < units.size(); ++index) {
            if (const std::string end = lastPathParts(units[index].file, parts); uses[end] == 1) {
                shortest[index] = end;
            }
        }
    }
    for (std::size_t index = 0; index < units.size(); ++index) {
        units[index].file = shortest[index].empty() ? units[index].file : shortest[index];
    }
}

/// Rust names a unit "src/main.rs/@/UNIT". In an incremental build, UNIT is only a hash.
std::string_view withoutIncrementalHash(std::string_view name)
{
    return name.find("-cgu.") == std::string_view::npos ? name.substr(0, name.find("/@/")) : name;
}

bool belongsToToolchain(std::string_view path)
{
    constexpr std::array folders{"/newlib", "/picolibc", "/libstdc++", "/libgloss/", "/libgcc/", "/compiler-rt/"};
    const std::string_view folder = path.substr(0, path.rfind('/') + 1);
    return std::ranges::any_of(folders, [&](const char *name) { return folder.find(name) != std::string_view::npos; });
}

} // namespace

class SourceFiles::Builder {
public:
    Builder(SourceFiles &files, DwarfReader &dwarf) : m_result(files), m_dwarf(dwarf) {}

    void addUnit(const DwarfEntry &unit)
    {
        if (const std::optional<std::size_t> file = fileOfUnit(unit.offset())) {
            for (const AddressRange range : unit.ranges()) {
                // GNU ld moves discarded code to address 0 or 1.
                if (range.start > 1) {
                    m_code.push_back({range, *file});
                }
            }
        }
        m_dwarf.forEachDescendant(unit, [&](const DwarfEntry &entry, std::size_t) {
            const unsigned tag = entry.tag();
            if (tag == DW_TAG_variable || tag == DW_TAG_subprogram) {
                define(entry, tag == DW_TAG_variable ? entry.fixedAddress() : entry.lowAddress());
            }
            return tag == DW_TAG_subprogram || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block;
        });
    }

    void finish() { m_result.m_code = AddressIndex(std::move(m_code)); }

private:
    std::optional<std::size_t> fileOfUnit(std::uint64_t offset)
    {
        const auto [known, added] = m_filesByUnit.try_emplace(offset);
        const std::optional<DwarfEntry> unit = added ? m_dwarf.entryAt(offset) : std::nullopt;
        if (const std::string_view name = unit ? unit->text(DW_AT_name) : ""; !name.empty() && name != "<artificial>") {
            const std::string path = sourcePath(unit->text(DW_AT_comp_dir), withoutIncrementalHash(name));
            const auto [file, isNew] = m_filesByPath.try_emplace(path, m_result.m_files.size());
            if (isNew) {
                // The user cannot change how the toolchain's own libraries were built.
                m_result.m_files.push_back(
                    {path, std::string(belongsToToolchain(path) ? "" : unit->text(DW_AT_producer))});
            }
            known->second = file->second;
        }
        return known->second;
    }

    void define(const DwarfEntry &entry, std::optional<std::uint64_t> address)
    {
        if (!address) {
            return;
        }
        const std::optional<std::uint64_t> link = entry.reference(DW_AT_abstract_origin);
        const std::optional<DwarfEntry> origin = link ? m_dwarf.entryAt(*link) : std::nullopt;
        if (const std::optional<std::size_t> file = fileOfUnit((origin ? *origin : entry).unitOffset())) {
            std::string_view name;
            if (*address == 0) {
                m_dwarf.forEachOrigin(
                    entry, [&](const DwarfEntry &each) { name = name.empty() ? each.text(DW_AT_name) : name; });
            }
            m_result.m_definitions.insert({*address, {*file, std::string(name)}});
        }
    }

    SourceFiles &m_result;
    DwarfReader &m_dwarf;
    std::map<std::uint64_t, std::optional<std::size_t>> m_filesByUnit;
    std::map<std::string, std::size_t> m_filesByPath;
    std::vector<AddressIndex::Item> m_code;
};

SourceFiles::SourceFiles(const ElfFile &elf)
{
    DwarfReader dwarf(elf);
    Builder builder(*this, dwarf);
    dwarf.forEachUnit([&](const DwarfEntry &unit) { builder.addUnit(unit); });
    builder.finish();
    m_damaged = dwarf.damaged();
    shortenPaths(m_files);
}

std::string_view SourceFiles::fileOf(const ElfSymbol &symbol) const
{
    for (auto [definition, end] = m_definitions.equal_range(symbol.address); definition != end; ++definition) {
        if (symbol.address != 0 || definition->second.name == symbol.name.substr(0, symbol.name.find('.'))) {
            return m_files[definition->second.file].file;
        }
    }
    // Assembly files describe their code only as a whole.
    const std::optional<std::size_t> file = symbol.isFunction ? m_code.find(symbol.address) : std::nullopt;
    return file ? m_files[*file].file : std::string_view();
}

std::vector<Footprint::Unit> SourceFiles::units() const
{
    std::vector<Footprint::Unit> units = m_files;
    std::erase_if(units, [](const Footprint::Unit &unit) { return unit.options.find(" -") == std::string::npos; });
    return units;
}

} // namespace cyclesight
