#pragma once

#include "model/kernel.h"

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// Totals that the board keeps, so they hold on any link. They run from the session's start over all its boots, and
/// include waits and holds that are still going on. For a time range, subtract those of Session::asOf at its start.
namespace cyclesight {

/// Its running time is in the intervals of its counter.
struct KernelTask {
    TaskPhase phase = TaskPhase::Ready; ///< At its latest report, as are the next five.
    WaitReason reason = WaitReason::Other;
    ObjectId object = noObject;
    Seconds since{};            ///< When it became ready or blocked.
    std::uint16_t priority = 0; ///< Perhaps inherited. A higher number is more urgent.
    std::uint16_t basePriority = 0;
    std::uint32_t stackBytes = 0;   ///< 0 if unknown.
    std::uint64_t inheritances = 0; ///< How often a waiting task raised its priority.
    Cycles ready;                   ///< Ready but not running.
    Cycles readyMax;
    Cycles blocked;

    bool operator==(const KernelTask &) const = default;
};

/// It is identified by its kind and name. One without a name is identified by the board's number for it.
struct KernelObject {
    std::string name;
    std::uint8_t number = 0;
    ObjectKind kind = ObjectKind::Mutex;
    bool isLock = false;          ///< A mutex, or a binary semaphore that a task has taken and given back.
    std::uint32_t capacity = 0;   ///< Of a queue, in items.
    std::uint32_t peak = 0;       ///< Its highest fill.
    std::uint64_t uses = 0;       ///< Takes, or for a queue sends, that succeeded.
    std::uint64_t contended = 0;  ///< Takes or sends that had to wait.
    std::uint64_t failures = 0;   ///< Takes that timed out, or sends that found no room.
    std::uint64_t inversions = 0; ///< Waits for a lock whose holder has a lower base priority than the waiting task's.
    CounterId holder = noCounter; ///< At its latest report.
    Seconds heldSince{};
    Cycles holdMax;
    Cycles waitMax; ///< Of a take or a send, from when it first blocked.

    bool operator==(const KernelObject &) const = default;
};

/// The times from one start of a counter to the next, for a counter with PERF_SetPeriod.
struct PeriodTotals {
    Cycles nominal; ///< The latest setting, or 0 if it was removed.
    Cycles tolerance;
    std::uint64_t periods = 0;
    std::uint64_t late = 0; ///< Longer than nominal + tolerance. They are among the counter's misses.
    Cycles sum;
    Cycles min;
    Cycles max;
    Cycles recentMin; ///< Of the periods that the latest report added.
    Cycles recentMax;
    Cycles reference;
    double squares = 0; ///< Of the periods' distances from `reference`.
    bool squaresKnown = true;

    /// These need a period.
    Cycles mean() const { return sum / static_cast<double>(periods); }
    /// The standard deviation. Unknown if a period was off by over 2^32 ticks.
    std::optional<Cycles> jitter() const
    {
        const auto count = static_cast<double>(periods);
        const double offset = (sum.count - reference.count * count) / count;
        const Cycles deviation{std::sqrt(std::max(0.0, squares / count - offset * offset))};
        return squaresKnown ? std::optional(deviation) : std::nullopt;
    }
    bool operator==(const PeriodTotals &) const = default;
};

struct KernelState {
    std::map<CounterId, KernelTask> tasks;
    std::vector<KernelObject> objects; ///< By ObjectId.
    std::map<CounterId, PeriodTotals> periods;
    std::uint64_t objectsRefused = 0; ///< They found no room; PERF_MAX_OBJECTS is too small.
    /// The start of some boot was not seen. The maxima of tasks and objects may then be from before the session, and
    /// the extremes of periods lack what lost reports held.
    bool attachedLate = false;

    bool operator==(const KernelState &) const = default;
};

} // namespace cyclesight
