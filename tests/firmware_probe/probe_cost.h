#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

/// The probe's cost on a Cortex-M4, by the method in docs/probe-cost.md. The counts repeat exactly.
namespace cyclesight::test {

struct SpanCost {
    double instructions = 0; ///< One start and stop, with the call sites.
    std::uint64_t longestMasked = 0;
    double wireBytes = 0;
    double pollInstructions = 0; ///< For each span.
    std::uint64_t worstPoll = 0;
    std::uint64_t spansLost = 0;
};

/// `counters` is 1 or 32.
SpanCost measureSpans(const std::string &firmware, int counters);

/// Instructions for the paths that a plain span does not take.
struct RareCost {
    std::uint64_t interrupt = 0; ///< Enter and exit.
    std::uint64_t interruptedSpan = 0;
    std::uint64_t missedBudget = 0;
    std::uint64_t taskSwitch = 0;
    std::uint64_t longestMasked = 0;
};

RareCost measureRarePaths();

/// What the probe adds to a firmware that streams one counter.
std::size_t flashBytes(const std::string &firmware);
std::size_t ramBytes();
std::size_t ramBytesACounter();

} // namespace cyclesight::test
