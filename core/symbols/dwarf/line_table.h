#pragma once

#include "symbols/elf/byte_reader.h"

#include <string>
#include <vector>

namespace cyclesight {

/// Which source line each instruction of one compilation unit comes from.
struct LineTable {
    struct Row {
        std::uint64_t address = 0;
        std::uint32_t file = 1;
        std::uint32_t line = 1;
    };

    std::vector<std::string> files;          ///< By DWARF's file number.
    std::vector<std::vector<Row>> sequences; ///< Each covers contiguous code. Its last row only marks the end.
    bool damaged = false;                    ///< It then has the sequences before the damage.
};

struct LineSections {
    std::string_view lines;       ///< .debug_line
    std::string_view lineStrings; ///< .debug_line_str
    std::string_view strings;     ///< .debug_str
    ElfEncoding encoding;
};

/// Reads DWARF 2 to 5. libdwarf 20210528 is not used for this: in DWARF 5 it starts each sequence in file 0 instead of
/// file 1, and so puts functions from a header into the wrong file.
LineTable readLineTable(const LineSections &sections, std::uint64_t offset, std::string_view unitFolder);

/// Joins a path to a folder unless it is absolute, whichever system it was written on. The result has forward slashes.
std::string sourcePath(std::string_view folder, std::string_view path);

} // namespace cyclesight
