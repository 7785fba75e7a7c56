#pragma once

#include "model/footprint.h"
#include "symbols/elf/address_index.h"
#include "symbols/elf/elf_file.h"

#include <map>

namespace cyclesight {

/// Which compiled file each function and variable comes from, by the DWARF debug information. It holds with link-time
/// optimisation too, since the joined code still points to its origin.
class SourceFiles {
public:
    explicit SourceFiles(const ElfFile &elf);

    bool empty() const { return m_files.empty(); }
    bool damaged() const { return m_damaged; }
    /// The shortest end of the file's path that tells it from the others; empty if unknown.
    std::string_view fileOf(const ElfSymbol &symbol) const;
    std::vector<Footprint::Unit> units() const;

private:
    struct Definition {
        std::size_t file = 0;
        std::string name; ///< Only at address 0, where the linker leaves all that it has discarded.
    };
    class Builder;

    std::vector<Footprint::Unit> m_files;
    std::multimap<std::uint64_t, Definition> m_definitions;
    AddressIndex m_code;
    bool m_damaged = false;
};

} // namespace cyclesight
