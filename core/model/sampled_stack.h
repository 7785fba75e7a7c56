#pragma once

#include <cstdint>
#include <vector>

namespace cyclesight {

/// Where a core was at one moment: a finished chain of calls, or what the host needs to work out that chain.
struct SampledStack {
    /// Session files store these numbers.
    enum class Form : std::uint8_t {
        PcOnly = 0,     ///< The source cannot see callers.
        WholeChain = 1, ///< `callers` reaches the outermost function.
        CutChain = 2,   ///< `callers` ends before that.
        Raw = 3,        ///< `registers` and `words` still need unwinding.
    };
    struct Word {
        std::uint32_t place = 0; ///< A register's DWARF number, or the distance above the stack pointer in bytes.
        std::uint32_t value = 0;

        bool operator==(const Word &) const = default;
    };
    static constexpr std::size_t maxEntries = 1024; ///< Per list. A session drops the rest.

    Form form = Form::PcOnly;
    std::uint32_t pc = 0;
    std::vector<std::uint32_t> callers{}; ///< Return addresses, innermost first.
    std::vector<Word> registers{};        ///< Those that are known.
    std::vector<Word> words{};            ///< Those that are known, by rising place.
    std::uint32_t bytesSeen = 0;          ///< How much of the stack the source looked at.
    bool reachesTop = false;              ///< The stack ends after `bytesSeen`.

    bool operator==(const SampledStack &) const = default;
};

/// Session files store these numbers.
enum class SamplingMethod : std::uint8_t {
    Timer = 0,      ///< The probe's interrupt.
    PcRegister = 1, ///< A debugger reads the PC while the core runs.
    Halting = 2,    ///< A debugger stops the core for each sample, which disturbs its timing.
    Swo = 3,
    Histogram = 4, ///< Counts per address, without times.
};

} // namespace cyclesight
