#pragma once

#include "symbols/elf/byte_reader.h"
#include "symbols/elf/demangle.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cyclesight {

bool looksLikeElf(std::string_view firstBytes);

/// A whole ELF file or log dictionary. It is read and not mapped, because a build may rewrite it at any time.
/// Throws InputError or Cancelled.
std::string readFirmwareBytes(const std::filesystem::path &path);

/// Throws an InputError that names the file.
[[noreturn]] void refuseFirmwareFile(const std::filesystem::path &path, const std::string &cause);

/// The values of `e_machine` that matter for microcontrollers. A file may have any other.
enum class ElfMachine : std::uint16_t { Arm = 40, Avr = 83, Xtensa = 94, RiscV = 243 };

struct ElfSection {
    std::string_view name;
    std::uint64_t address = 0;
    std::uint64_t size = 0;
    std::uint64_t fileOffset = 0;
    bool allocated = false; ///< It takes memory on the target.
    bool writable = false;
    bool executable = false;
    bool hasContents = false; ///< False for zeroed data.
    bool compressed = false;
    std::string_view contents; ///< As stored. Empty if the file ends before the section does.
    std::uint32_t type = 0;
    std::uint32_t link = 0;
};

/// A program header of type PT_LOAD.
struct ElfSegment {
    std::uint64_t address = 0;
    std::uint64_t loadAddress = 0;
    std::uint64_t fileOffset = 0;
    std::uint64_t fileSize = 0;
    std::uint64_t memorySize = 0;
    bool writable = false;
    std::string_view contents; ///< Empty if the file ends before the segment does.
};

struct ElfSymbol {
    std::string_view name;     ///< Mangled; see `demangle`.
    std::uint64_t address = 0; ///< Without the Thumb bit.
    std::uint64_t size = 0;    ///< 0 for a label.
    std::size_t section = 0;   ///< An index into the file's sections.
    bool isFunction = false;
    bool weak = false;
    std::string_view file; ///< The source file's name, which only static symbols have.
};

/// The headers and tables of an ELF file of 32 or 64 bits, in either byte order. Every offset is checked, and a table
/// that lies outside the file counts as empty. It never changes, so any thread may read it. Its views live as long as
/// it does.
class ElfFile {
public:
    /// Throws InputError if the bytes do not begin with a whole ELF header.
    ElfFile(std::filesystem::path path, std::string bytes);
    explicit ElfFile(const std::filesystem::path &path) : ElfFile(path, readFirmwareBytes(path)) {}
    ElfFile(const ElfFile &) = delete;
    ElfFile &operator=(const ElfFile &) = delete;

    const std::filesystem::path &path() const { return m_path; }
    std::uint64_t fileSize() const { return m_bytes.size(); }
    ElfEncoding encoding() const { return m_encoding; }
    ElfMachine machine() const { return m_machine; }
    /// Not linked yet, so that every address is still 0.
    bool isObjectFile() const { return m_isObjectFile; }
    std::uint64_t entryPoint() const { return m_entryPoint; }

    /// On ARM, a pointer to Thumb code has its lowest bit set. This gives the instruction's own address.
    std::uint64_t codeAddress(std::uint64_t pointer) const;

    const std::vector<ElfSection> &sections() const { return m_sections; }
    const std::vector<ElfSegment> &segments() const { return m_segments; }
    /// Those that lie in an allocated section, in the table's order.
    const std::vector<ElfSymbol> &symbols() const { return m_symbols; }
    /// The function that really lies at address 0, if one does, under each of its names.
    std::vector<ElfSymbol> functionsAtZero() const;

    /// The section's contents, decompressed if need be. Empty if there is no such section; no value if it is damaged.
    std::optional<std::string> readSection(std::string_view name) const;
    /// Empty unless it was linked with --build-id.
    std::string_view gnuBuildId() const;

private:
    void readSegments(std::uint64_t offset, std::uint64_t count);
    void readSections(std::uint64_t offset, std::uint64_t count, std::uint64_t namesIndex);
    void readSymbols();

    std::filesystem::path m_path;
    std::string m_bytes;
    ElfEncoding m_encoding;
    ElfMachine m_machine{};
    bool m_isObjectFile = false;
    std::uint64_t m_entryPoint = 0;
    std::vector<ElfSection> m_sections;
    std::vector<ElfSegment> m_segments;
    std::vector<ElfSymbol> m_symbols;
};

} // namespace cyclesight
