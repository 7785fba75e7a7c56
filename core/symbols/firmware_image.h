#pragma once

#include "model/footprint.h"
#include "model/log_formats.h"
#include "symbols/dwarf/call_frame_table.h"
#include "symbols/dwarf/source_map.h"
#include "symbols/elf/elf_file.h"

#include <span>

namespace cyclesight {

/// Tells one build of a firmware from another.
struct BuildIdentity {
    /// Hexadecimal: the GNU build id, or without one a hash of the loaded bytes, which stripping does not change.
    std::string id;
    bool isGnuBuildId = false;
    std::uint64_t buildMark = 0; ///< What the probe sends with log lines; 0 without PERF_LOG.

    bool operator==(const BuildIdentity &) const = default;
};

/// All that a linked firmware's ELF file tells.
///
/// The constructor reads and indexes the whole file, so call it on a worker thread: it reports progress, and throws
/// Cancelled or InputError. The image then never changes and never touches the file again, so any number of threads may
/// use it at once. Views and pointers live as long as it does. A lookup is a binary search; it ignores the Thumb bit.
class FirmwareImage {
public:
    explicit FirmwareImage(const std::filesystem::path &path) : FirmwareImage(path, readFirmwareBytes(path)) {}
    /// From the file's bytes. `path` is only for messages.
    FirmwareImage(const std::filesystem::path &path, std::string fileBytes);

    /// The machine, the sections and the symbol table.
    const ElfFile &elf() const { return m_elf; }
    const BuildIdentity &identity() const { return m_identity; }
    /// Sentences about what lookups cannot tell, because it is missing or damaged.
    const std::vector<std::string> &notes() const { return m_notes; }

    /// Up to `count` bytes of code or initial data, as far as their section goes.
    std::span<const std::uint8_t> bytesAt(std::uint64_t address, std::size_t count) const;
    /// The function whose code holds the address, or null.
    const ElfSymbol *functionAt(std::uint64_t address) const;
    /// The inlined functions at the address, innermost first, and last the function that holds them. Code without debug
    /// information gets one frame from the symbol table. For a return address, pass an address inside the call before
    /// it.
    std::vector<SourceFrame> framesAt(std::uint64_t address) const;
    /// Of every source file and header that has code, as on the machine that built it.
    std::span<const std::string> sourceFiles() const { return std::span(m_sourceMap.files()).subspan(1); }
    /// Null for code without call-frame information.
    const UnwindRules *unwindRulesAt(std::uint64_t address) const;

    /// These two are calculated on each call, and throw as the constructor does. Where nothing else is needed, calling
    /// `logFormatsIn` or `measureFootprint` with an ElfFile saves building the indexes.
    LogFormats logFormats() const;
    Footprint footprint() const;

private:
    struct Function {
        const ElfSymbol *symbol = nullptr;
        std::string name; ///< Demangled, and without a suffix such as ".constprop.0".
    };

    void indexContents();
    void indexFunctions();

    ElfFile m_elf;
    BuildIdentity m_identity;
    std::vector<std::string> m_notes;
    std::vector<std::pair<std::uint64_t, std::string_view>> m_contents; ///< What is loaded, each with its address.
    AddressIndex m_contentIndex;
    std::vector<Function> m_functions;
    AddressIndex m_functionIndex;
    CallFrameTable m_callFrames;
    SourceMap m_sourceMap;
};

} // namespace cyclesight
