#include "symbols/dwarf/line_table.h"

#include <dwarf.h>

#include <algorithm>
#include <utility>

namespace cyclesight {
namespace {

/// What a table's header says about its program.
struct LineProgramRules {
    std::uint64_t instructionBytes = 1;
    std::int8_t lineBase = 0;
    std::uint64_t lineRange = 1;
    std::uint64_t opcodeBase = 1;
    std::string_view operandCounts; ///< Of the standard opcodes, from 1.
};

/// An entry of the list of folders, or of that of files.
struct ListedPath {
    std::string_view name;
    std::uint64_t folder = 0;
};

/// Up to DWARF 4. Number 0 is not listed.
std::vector<ListedPath> readOldPaths(ByteReader &header, bool areFiles)
{
    std::vector<ListedPath> paths(1);
    for (std::string_view name; !(name = header.terminatedString()).empty();) {
        paths.push_back({name});
        if (areFiles) {
            paths.back().folder = header.leb128();
            header.leb128(); // The time of the last change
            header.leb128(); // The size
        }
    }
    return paths;
}

/// Since DWARF 5, a list begins with the kinds and forms of its fields.
std::vector<ListedPath> readPaths(ByteReader &header, const LineSections &sections, std::size_t offsetBytes)
{
    std::vector<std::pair<std::uint64_t, std::uint64_t>> fields(header.number(1));
    for (auto &[kind, form] : fields) {
        kind = header.leb128();
        form = header.leb128();
    }
    std::vector<ListedPath> paths;
    for (std::uint64_t count = header.leb128(); count > 0 && !fields.empty() && !header.failed(); --count) {
        ListedPath &path = paths.emplace_back();
        for (const auto &[kind, form] : fields) {
            ListedPath value;
            if (form == DW_FORM_string) {
                value.name = header.terminatedString();
            } else if (form == DW_FORM_line_strp || form == DW_FORM_strp) {
                value.name = stringAt(form == DW_FORM_strp ? sections.strings : sections.lineStrings,
                                      header.number(offsetBytes));
            } else if (form == DW_FORM_udata) {
                value.folder = header.leb128();
            } else if (form == DW_FORM_data1 || form == DW_FORM_data2) {
                value.folder = header.number(form == DW_FORM_data1 ? 1 : 2);
            } else if (form == DW_FORM_data4 || form == DW_FORM_data8 || form == DW_FORM_data16) {
                header.take(form == DW_FORM_data4 ? 4 : form == DW_FORM_data8 ? 8 : 16);
            } else if (form == DW_FORM_block) {
                header.take(header.leb128());
            } else {
                header.fail();
            }
            path.name = kind == DW_LNCT_path ? value.name : path.name;
            path.folder = kind == DW_LNCT_directory_index ? value.folder : path.folder;
        }
    }
    return paths;
}

void runLineProgram(ByteReader &program, const LineProgramRules &rules, LineTable &table)
{
    std::vector<LineTable::Row> sequence;
    LineTable::Row row;
    const auto advanceAsSpecial = [&](std::uint64_t opcode) {
        row.address += (opcode - rules.opcodeBase) / rules.lineRange * rules.instructionBytes;
    };
    while (!program.atEnd()) {
        const std::uint64_t opcode = program.number(1);
        if (opcode >= rules.opcodeBase) {
            advanceAsSpecial(opcode);
            row.line += static_cast<std::uint32_t>(rules.lineBase + (opcode - rules.opcodeBase) % rules.lineRange);
            sequence.push_back(row);
        } else if (opcode == 0) {
            const std::uint64_t size = program.leb128();
            const std::uint64_t extended = size > 0 ? program.number(1) : 0;
            if (extended == DW_LNE_set_address) {
                row.address = program.number(size - 1);
            } else if (size > 0) {
                program.take(size - 1);
            }
            if (extended == DW_LNE_end_sequence) {
                sequence.push_back(std::exchange(row, {}));
                table.sequences.push_back(std::exchange(sequence, {}));
            }
        } else if (opcode == DW_LNS_copy) {
            sequence.push_back(row);
        } else if (opcode == DW_LNS_advance_pc) {
            row.address += program.leb128() * rules.instructionBytes;
        } else if (opcode == DW_LNS_advance_line) {
            row.line += static_cast<std::uint32_t>(program.signedLeb128());
        } else if (opcode == DW_LNS_set_file) {
            row.file = static_cast<std::uint32_t>(program.leb128());
        } else if (opcode == DW_LNS_const_add_pc) {
            advanceAsSpecial(255);
        } else if (opcode == DW_LNS_fixed_advance_pc) {
            row.address += program.number(2);
        } else {
            for (auto count = static_cast<std::uint8_t>(rules.operandCounts[opcode - 1]); count > 0; --count) {
                program.leb128();
            }
        }
    }
    table.damaged = program.failed() || !sequence.empty();
}

} // namespace

LineTable readLineTable(const LineSections &sections, std::uint64_t offset, std::string_view unitFolder)
{
    ByteReader section(sections.lines, sections.encoding, offset);
    const std::uint64_t length = section.number(4);
    const std::size_t offsetBytes = length == UINT32_MAX ? 8 : 4;
    ByteReader unit(section.take(offsetBytes == 8 ? section.number(8) : length), sections.encoding);
    const std::uint64_t version = unit.number(2);
    unit.take(version >= 5 ? 2 : 0); // The sizes of an address and of a segment selector
    ByteReader header(unit.take(unit.number(offsetBytes)), sections.encoding);

    LineProgramRules rules{.instructionBytes = header.number(1)};
    header.take(version >= 4 ? 2 : 1); // Operations per instruction, and whether rows start as statements
    rules.lineBase = static_cast<std::int8_t>(header.number(1));
    rules.lineRange = header.number(1);
    rules.opcodeBase = header.number(1);
    rules.operandCounts = header.take(rules.opcodeBase - 1);
    const auto folders = version >= 5 ? readPaths(header, sections, offsetBytes) : readOldPaths(header, false);
    const auto files = version >= 5 ? readPaths(header, sections, offsetBytes) : readOldPaths(header, true);
    if (header.failed() || version < 2 || version > 5 || rules.lineRange == 0) {
        return {.damaged = true};
    }

    LineTable table;
    for (const ListedPath &file : files) {
        // Folder 0 is that of the unit.
        const std::string_view folder =
            file.folder != 0 && file.folder < folders.size() ? folders[file.folder].name : "";
        table.files.push_back(file.name.empty() ? "" : sourcePath(sourcePath(unitFolder, folder), file.name));
    }
    runLineProgram(unit, rules, table);
    return table;
}

std::string sourcePath(std::string_view folder, std::string_view path)
{
    const bool absolute = path.starts_with('/') || path.starts_with('\\') || (path.size() > 1 && path[1] == ':');
    std::string joined = (absolute || folder.empty() ? "" : std::string(folder) + '/').append(path);
    std::ranges::replace(joined, '\\', '/');
    std::vector<std::string_view> parts;
    for (std::string_view rest = joined; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.push_back(part);
        }
    }
    std::string result;
    for (const std::string_view part : parts) {
        result.append(!result.empty() || joined.starts_with('/') ? "/" : "").append(part);
    }
    return result;
}

} // namespace cyclesight
