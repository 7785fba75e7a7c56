#pragma once

#include "symbols/elf/address_index.h"

#include <string>
#include <string_view>

namespace cyclesight {

class DwarfReader;
class ElfFile;

struct SourceLine {
    std::string_view file;  ///< The path on the machine that built it, with forward slashes; empty if unknown.
    std::uint32_t line = 0; ///< 0 if unknown.

    bool operator==(const SourceLine &) const = default;
};

/// A function that is running at an address, in its own code or in a function that was inlined into it.
struct SourceFrame {
    std::string_view function; ///< Demangled; empty if unknown.
    SourceLine definition;     ///< Tells static functions of the same name apart. All inlined copies share it.
    SourceLine position;       ///< The instruction's line, or else that of the inlined call.
};

/// The functions, inlined calls and lines of a whole image, indexed by address. Any thread may read it.
class SourceMap {
public:
    SourceMap() = default;
    SourceMap(const ElfFile &elf, DwarfReader &dwarf);

    bool empty() const { return m_lines.empty() && m_instances.empty(); }

    /// The first is empty.
    const std::vector<std::string> &files() const { return m_files; }
    /// Innermost first. The views live as long as the map.
    std::vector<SourceFrame> framesAt(std::uint64_t address) const;

private:
    class Builder;

    struct StoredLine {
        std::uint32_t file = 0; ///< An index into m_files.
        std::uint32_t line = 0;
    };
    struct Function {
        std::string name;
        StoredLine definition;
    };
    /// The code of a function, or one inlined copy of it.
    struct Instance {
        std::size_t function = 0;
        std::optional<std::size_t> caller; ///< The instance that it is inlined into.
        StoredLine call;
    };

    SourceLine lineOf(StoredLine stored) const { return {m_files[stored.file], stored.line}; }

    std::vector<std::string> m_files{""};
    std::vector<Function> m_functions;
    std::vector<Instance> m_instances; ///< Each after its caller, so that the index finds the innermost.
    AddressIndex m_instanceIndex;
    std::vector<StoredLine> m_lines;
    AddressIndex m_lineIndex;
};

} // namespace cyclesight
