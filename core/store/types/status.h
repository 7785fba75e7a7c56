#pragma once

#include "model/items.h"
#include "model/records.h"
#include "store/types/kernel_state.h"
#include "store/types/round_times.h"

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace cyclesight {

/// What came over the link, counted since the session's start.
struct LinkCounts {
    std::uint64_t frames = 0;
    std::uint64_t frameBytes = 0;
    std::uint64_t textBytes = 0;
    std::uint64_t noiseBytes = 0;
    std::uint64_t framesDamaged = 0;
    std::uint64_t framesMissed = 0; ///< By the sequence numbers; the damaged ones are among them.
    std::uint64_t framesOfUnknownVersion = 0;
    std::uint32_t unknownVersion = 0;
    std::uint64_t framesBeforeDeviceInfo = 0; ///< Waiting for the clock rate.
    std::uint64_t namesAwaited = 0;           ///< Counters that were reported but not yet named.
    Cycles pollTime;                          ///< The board's own time in PERF_Poll.
    Cycles pollTimeInCode; ///< The part of that inside a span, an interrupt or a task that is not idle.

    bool operator==(const LinkCounts &) const = default;
};

/// What the board last said of a counter, beyond its statistics.
struct CounterState {
    Cycles budget; ///< 0 if there is none.
    bool enabled = true;
    bool idleTask = false;
    std::int64_t stackFreeBytes = -1; ///< Of a task; negative if unknown.
    std::uint64_t eventCalls = 0;     ///< The spans that `events` covers.
    std::array<std::uint64_t, 5> events{};
    PrintedFigures printed;
    std::optional<std::int32_t> priority; ///< Of a task.
    /// The starts of the first and of the last boot in which a start of this counter was refused or never stopped. The
    /// probe notices that only later, so the whole boot is affected.
    std::optional<TimeRange> incompleteBoots;
    std::uint64_t callsOfOtherBudgets = 0; ///< At most so many calls ended while `budget` was not in force.

    bool operator==(const CounterState &) const = default;
};

struct OpenSpan {
    CounterId counter{};
    LaneId lane{};
    std::uint8_t depth = 0;
    Seconds start{};

    bool operator==(const OpenSpan &) const = default;
};

inline constexpr std::size_t faultKinds = static_cast<std::size_t>(record::FaultKind::Overrun) + 1;

/// One kind of misuse of the probe, over all boots.
struct Fault {
    std::uint64_t count = 0;
    std::vector<std::string> names; ///< The first few offenders seen.

    bool operator==(const Fault &) const = default;
};

/// What went wrong with a clock that runs, over all boots.
struct ClockFaults {
    std::uint64_t stepsBack = 0;
    std::uint8_t likelyBits = 0; ///< 16 or 24 if the latest step back looked like the wrap of such a timer, or else 0.
    std::uint64_t jumps = 0;     ///< By over half a wrap.
    std::uint64_t lateTicks = 0; ///< Of SysTick's interrupt.
    bool tickMissing = false;    ///< SysTick is the clock, and its handler does not call PERF_Tick.

    bool operator==(const ClockFaults &) const = default;
};

/// What changes seldom.
struct BoardState {
    std::map<CounterId, CounterState> counters; ///< Only those that differ from the default.
    std::vector<OpenSpan> openSpans;
    std::array<Fault, faultKinds> faults; ///< By record::FaultKind.
    bool clockStuck = false;              ///< At any time so far.
    double clockSpeed = 1;                ///< Board seconds a host second, once they clearly disagree.
    std::uint64_t clockRestarts = 0;
    std::uint64_t textDropped = 0;
    std::uint64_t eventsDropped = 0;
    std::uint64_t resets = 0;
    std::uint64_t heapFailures = 0;
    std::uint64_t heapPeakBytes = 0;
    KernelState kernel{};
    std::uint64_t crashes = 0; ///< The catalog has the first few of them.
    ClockFaults clockFaults;
    bool budgetRefused = false; ///< PERF_SetBudget found no room for its counter.

    bool operator==(const BoardState &) const = default;
};

/// How far a session had come at one moment. A replay steps from one of these to the next.
struct Status {
    Seconds at{};
    Seconds reportedTo{};
    std::uint64_t spans = 0;
    std::uint64_t intervals = 0;
    std::uint64_t readings = 0;
    std::uint64_t lines = 0;
    std::uint64_t counters = 0;
    std::uint64_t boots = 0;
    std::uint64_t totalsBeforeAttach = 0;
    std::uint64_t gaps = 0;
    LinkCounts link;
    std::shared_ptr<const BoardState> board = std::make_shared<const BoardState>();
    std::uint64_t samples = 0;
    std::uint64_t thinnedSamples = 0;
    std::uint64_t samplesLost = 0; ///< The source took them and could not send them.
    SamplingMethod samplingMethod = SamplingMethod::Timer;
    std::uint64_t kernelEvents = 0;
    std::optional<RoundTimes> rounds{}; ///< Of the last boot.
    /// The last two are not set in the steps of a replay.
    Seconds silence{};  ///< How long the host has listened since the last frame. Until the end, 0 under a second.
    bool ended = false; ///< The recording is over.

    bool operator==(const Status &) const = default;
};

} // namespace cyclesight
