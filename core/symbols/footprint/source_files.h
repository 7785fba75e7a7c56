#pragma once

#include "model/footprint.h"

#include <libelf.h>

#include <map>

namespace cyclesight {

/// Which source file each function and variable comes from, by the DWARF debug information. It holds with link-time
/// optimisation too, since the joined code still points to its origin.
class SourceFiles {
public:
    explicit SourceFiles(Elf *elf);

    bool empty() const { return m_paths.empty(); }
    bool damaged() const { return m_damaged; }
    /// The shortest end of the file's path that tells it from the others; empty if unknown.
    std::string fileOf(std::uint64_t address, bool isCode, std::string_view name) const;
    std::vector<Footprint::Unit> units() const;

private:
    struct Definition {
        std::size_t file = 0;
        std::string name; ///< Only at address 0, where the linker leaves all that it has discarded.
    };
    struct Stretch {
        std::uint64_t end = 0;
        std::size_t file = 0;
    };
    class Walk;

    std::vector<std::string> m_paths;
    std::vector<std::string> m_options; ///< Beside the paths.
    std::multimap<std::uint64_t, Definition> m_definitions;
    std::map<std::uint64_t, Stretch> m_code;
    bool m_damaged = false;
};

} // namespace cyclesight
