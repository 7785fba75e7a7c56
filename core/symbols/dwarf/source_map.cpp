#include "symbols/dwarf/source_map.h"

#include "symbols/dwarf/dwarf_reader.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

namespace cyclesight {

/// The linker leaves the debug information of all discarded functions at address 0, where it would hide the code of a
/// chip whose flash begins there. So what starts at 0 is believed only if the symbol table has that function there.
class SourceMap::Builder {
public:
    Builder(SourceMap &map, const ElfFile &elf, DwarfReader &dwarf)
        : m_map(map), m_elf(elf), m_dwarf(dwarf), m_functionsAtZero(elf.functionsAtZero())
    {
    }

    void addUnit(const DwarfEntry &unit)
    {
        const LineTable table = m_dwarf.lineTable(unit);
        std::vector<std::uint32_t> &files = m_filesByUnit[unit.offset()];
        for (const std::string &path : table.files) {
            const auto [file, isNew] = m_filesByPath.try_emplace(path, m_map.m_files.size());
            if (isNew) {
                m_map.m_files.push_back(path);
            }
            files.push_back(file->second);
        }
        m_unitAtZero.reset();
        addInstances(unit);
        addLines(table, unit.offset());
    }

    void finish()
    {
        // With link-time optimisation, a function is declared in a unit that comes after its code.
        for (const Declaration &declaration : m_declarations) {
            m_map.m_functions.push_back(
                {demangle(declaration.name), storedLine(declaration.fileUnit, declaration.file, declaration.line)});
        }
        m_map.m_lineIndex = AddressIndex(std::move(m_lineRanges));
        moveDefinitionsOutOfHeaders();
        m_map.m_instanceIndex = AddressIndex(std::move(m_instanceRanges));
    }

private:
    struct Declaration {
        std::string_view name; ///< Mangled, if the debug information has that.
        std::optional<std::uint64_t> file;
        std::uint64_t fileUnit = 0; ///< The unit whose line table numbers the file.
        std::optional<std::uint64_t> line;
    };
    struct FunctionAtZero {
        std::uint64_t size = 0;
        std::int64_t line = 0;
    };

    StoredLine storedLine(std::uint64_t unit, std::optional<std::uint64_t> file, std::optional<std::uint64_t> line)
    {
        const std::vector<std::uint32_t> &files = m_filesByUnit[unit];
        return {file && *file < files.size() ? files[*file] : 0, static_cast<std::uint32_t>(line.value_or(0))};
    }

    /// An index into the map's functions.
    std::size_t functionOf(const DwarfEntry &instance)
    {
        const auto [known, isNew] = m_functionsByEntry.try_emplace(
            instance.reference(DW_AT_abstract_origin).value_or(instance.offset()), m_declarations.size());
        if (!isNew) {
            return known->second;
        }
        Declaration &declaration = m_declarations.emplace_back();
        m_dwarf.forEachOrigin(instance, [&](const DwarfEntry &entry) {
            for (const unsigned attribute : {DW_AT_linkage_name, DW_AT_MIPS_linkage_name, DW_AT_name}) {
                const std::string_view name = declaration.name.starts_with("_Z") ? "" : entry.text(attribute);
                if (name.starts_with("_Z") || (attribute == DW_AT_name && declaration.name.empty())) {
                    declaration.name = name;
                }
            }
            if (!declaration.file) {
                declaration.file = entry.number(DW_AT_decl_file);
                declaration.fileUnit = entry.unitOffset();
            }
            declaration.line = declaration.line ? declaration.line : entry.number(DW_AT_decl_line);
        });
        return known->second;
    }

    /// For a C function that a system header declares, GCC gives the place of that declaration.
    void moveDefinitionsOutOfHeaders()
    {
        for (const auto &[range, number] : m_instanceRanges) {
            const Instance &instance = m_map.m_instances[number];
            StoredLine &definition = m_map.m_functions[instance.function].definition;
            if (!instance.caller && m_map.m_files[definition.file].ends_with(".h")) {
                const std::optional<std::size_t> first = m_map.m_lineIndex.find(range.start);
                if (first && m_map.m_files[m_map.m_lines[*first].file].ends_with(".c")) {
                    definition = m_map.m_lines[*first];
                }
            }
        }
    }

    bool isReallyAtZero(const Declaration &declaration, std::uint64_t size) const
    {
        return std::ranges::any_of(m_functionsAtZero, [&](const ElfSymbol &symbol) {
            // A static C++ function has its plain name in the debug information, and a mangled one as a symbol.
            return symbol.size == size &&
                   (symbol.name.starts_with("_Z") ? symbol.name.find(declaration.name) != std::string_view::npos
                                                  : symbol.name.substr(0, symbol.name.find('.')) == declaration.name);
        });
    }

    /// Nothing if the entry has no code, or if its code was discarded.
    std::optional<std::size_t> addInstance(const DwarfEntry &entry, std::optional<std::size_t> caller)
    {
        std::vector<AddressRange> ranges = entry.ranges();
        std::erase_if(ranges, [&](AddressRange range) {
            if (caller || m_elf.codeAddress(range.start) != 0) {
                return false;
            }
            const Declaration &declaration = m_declarations[functionOf(entry)];
            if (!isReallyAtZero(declaration, range.end - range.start)) {
                return true;
            }
            m_unitAtZero = {range.end - range.start, static_cast<std::int32_t>(declaration.line.value_or(0))};
            return false;
        });
        if (ranges.empty()) {
            return std::nullopt;
        }
        const std::size_t number = m_map.m_instances.size();
        const StoredLine call =
            caller ? storedLine(entry.unitOffset(), entry.number(DW_AT_call_file), entry.number(DW_AT_call_line))
                   : StoredLine();
        m_map.m_instances.push_back({functionOf(entry), caller, call});
        for (const AddressRange range : ranges) {
            m_instanceRanges.push_back({{m_elf.codeAddress(range.start), m_elf.codeAddress(range.end)}, number});
        }
        return number;
    }

    void addInstances(const DwarfEntry &unit)
    {
        // For each depth, the instance that the entries there belong to.
        std::vector<std::optional<std::size_t>> owners{std::nullopt};
        m_dwarf.forEachDescendant(unit, [&](const DwarfEntry &entry, std::size_t depth) {
            owners.resize(depth + 1);
            std::optional<std::size_t> owner = owners.back();
            switch (entry.tag()) {
            case DW_TAG_subprogram:
                owner = addInstance(entry, std::nullopt);
                break;
            case DW_TAG_inlined_subroutine:
                if (!owner) {
                    return false;
                }
                owner = addInstance(entry, owner).value_or(*owner);
                break;
            // GCC puts the code of a lambda inside its class, and Rust that of a method inside its type.
            case DW_TAG_class_type:
            case DW_TAG_structure_type:
            case DW_TAG_union_type:
            case DW_TAG_namespace:
            case DW_TAG_lexical_block:
                break;
            default:
                return false;
            }
            owners.push_back(owner);
            return true;
        });
    }

    void addLines(const LineTable &table, std::uint64_t unit)
    {
        const std::vector<LineTable::Row> *atZero = nullptr;
        const auto distance = [&](const auto &rows) { return std::abs(rows.front().line - m_unitAtZero->line); };
        for (const std::vector<LineTable::Row> &rows : table.sequences) {
            if (rows.front().address != 0) {
                addSequence(rows, unit);
            } else if (m_unitAtZero && rows.back().address >= m_unitAtZero->size &&
                       (atZero == nullptr || distance(rows) < distance(*atZero))) {
                atZero = &rows;
            }
        }
        if (atZero != nullptr) {
            addSequence(*atZero, unit);
        }
    }

    void addSequence(const std::vector<LineTable::Row> &rows, std::uint64_t unit)
    {
        for (std::size_t index = 0; index + 1 < rows.size(); ++index) {
            if (const LineTable::Row &row = rows[index]; row.address < rows[index + 1].address) {
                m_lineRanges.push_back({{row.address, rows[index + 1].address}, m_map.m_lines.size()});
                m_map.m_lines.push_back(storedLine(unit, row.file, row.line));
            }
        }
    }

    SourceMap &m_map;
    const ElfFile &m_elf;
    DwarfReader &m_dwarf;
    std::vector<ElfSymbol> m_functionsAtZero;
    std::optional<FunctionAtZero> m_unitAtZero; ///< Set if the current unit has the function that is at address 0.
    std::unordered_map<std::string, std::uint32_t> m_filesByPath;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> m_filesByUnit;
    std::unordered_map<std::uint64_t, std::size_t> m_functionsByEntry;
    std::vector<Declaration> m_declarations;
    std::vector<AddressIndex::Item> m_instanceRanges;
    std::vector<AddressIndex::Item> m_lineRanges;
};

SourceMap::SourceMap(const ElfFile &elf, DwarfReader &dwarf)
{
    Builder builder(*this, elf, dwarf);
    dwarf.forEachUnit([&](const DwarfEntry &unit) { builder.addUnit(unit); });
    builder.finish();
}

std::vector<SourceFrame> SourceMap::framesAt(std::uint64_t address) const
{
    const std::optional<std::size_t> line = m_lineIndex.find(address);
    SourceLine position = line ? lineOf(m_lines[*line]) : SourceLine();
    std::vector<SourceFrame> frames;
    for (auto number = m_instanceIndex.find(address); number; number = m_instances[*number].caller) {
        const Instance &instance = m_instances[*number];
        const Function &function = m_functions[instance.function];
        frames.push_back({function.name, lineOf(function.definition), position});
        position = lineOf(instance.call);
    }
    if (frames.empty() && line) {
        frames.push_back({.position = position});
    }
    return frames;
}

} // namespace cyclesight
