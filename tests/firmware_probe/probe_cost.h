#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

/// The probe's cost on a Cortex-M4, by the method in docs/probe-cost.md. The counts repeat exactly.
namespace cyclesight::test {

/// A build is one of these levels, or one with a variant after it, such as "O2_without_spans".
inline constexpr std::array optimisationLevels{"O2", "Os", "Og", "O0"};

enum class CostEvent {
    SpanOfOneCounter,
    Span, ///< Of 32 counters.
    Scope,
    Function,
    Interrupt,
    InterruptedSpan, ///< With its interrupt.
    TaskSwitch,
    KernelTaskSwitch, ///< Through the FreeRTOS hook, without kernel events.
    TaskSwitchWithStates,
    MissedBudget,
    SpanWithPeriod,
};

struct EventCost {
    double instructions = 0; ///< Per event, with the call sites.
    std::uint64_t longestMasked = 0;
    double wireBytes = 0;        ///< Per span.
    double pollInstructions = 0; ///< Per span.
    std::uint64_t worstPoll = 0;
    std::uint32_t pollStack = 0; ///< In bytes, with a small writer.
    std::uint64_t spansLost = 0;
};

EventCost measureEvents(const std::string &build, CostEvent event);

/// The mean instructions of each kernel event in a loop with a priority inversion, by the firmware's function for it.
/// `all` has the masking and polling of the whole loop.
struct KernelCosts {
    std::map<std::string, double> instructions;
    EventCost all;
};

KernelCosts measureKernelEvents(const std::string &build);

/// The most bytes of stack that a span adds to its function: on its first call, later, and when it is a spike.
std::uint32_t spanStackBytes(const std::string &build);

/// What the probe adds to a firmware that streams one counter.
std::size_t flashBytes(const std::string &firmware);
std::size_t ramBytes(const std::string &firmware);
std::size_t ramBytesPerCounter();

} // namespace cyclesight::test
