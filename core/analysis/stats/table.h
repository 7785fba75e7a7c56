#pragma once

#include "model/figure.h"
#include "store/read/session.h"

namespace cyclesight {

/// Which calls a figure covers.
struct Scope {
    std::optional<TimeRange> range; ///< Without one, all that the session saw.
    bool sinceBoot = false;         ///< Adds what the board had counted before the host attached.

    bool operator==(const Scope &) const = default;
};

/// By the coefficient of variation: under 5 %, under 10 %, under 20 %, or more.
enum class Stability : std::uint8_t { Unknown, Excellent, Good, Fair, Poor };

struct Trend {
    enum class Direction : std::uint8_t { Unknown, Steady, Rising, Falling };
    Direction direction = Direction::Unknown;
    double change = 0; ///< Of the mean from the scope's start to its end: 0.25 is a quarter more.
    Cycles first;      ///< The ends of the fitted line, where it rises or falls.
    Cycles last;

    bool operator==(const Trend &) const = default;
};

/// Why the board's own figures of a counter may be wrong. Its times are then marked as estimates.
enum class Doubt : std::uint8_t {
    None,
    ClockFault,       ///< The clock may have been wrong during a call. The number of calls is right.
    StartsNotStopped, ///< Calls are missing, because a start was never stopped, or was nested too deep.
    CallsLostAtInit,  ///< Calls are missing, because a second PERF_Init could not send the last reports.
    EventsLost,       ///< Calls may be missing, because a trace without totals lost events.
};

template <typename Value>
struct FigureBounds {
    Value low{};
    Value high{};

    bool operator==(const FigureBounds &) const = default;
};

/// What is certain of a row's figures where they are estimates. It holds for the time that the row covers, together
/// with every later span that arrived.
struct CertainBounds {
    FigureBounds<Cycles> mean;
    FigureBounds<Cycles> max; ///< `high` is infinite if it is not known.
    FigureBounds<double> share;
    FigureBounds<std::uint64_t> misses;

    bool operator==(const CertainBounds &) const = default;
};

/// How regularly a counter's spans start: the times from one start to the next. They are the board's own figures with
/// PERF_SetPeriod. Otherwise they come from spans, and are estimates unless every call of the scope went into them.
struct Periodicity {
    Figure<Cycles> period; ///< The mean.
    Figure<Cycles> jitter; ///< The standard deviation.
    Figure<Cycles> shortest;
    Figure<Cycles> longest;
    std::uint64_t periods = 0;
    bool regular = false;          ///< Its period is set, or most of its periods are near their median.
    std::optional<Cycles> allowed; ///< The period and tolerance of PERF_SetPeriod.
    std::uint64_t late = 0;        ///< Periods longer than that. They are among the counter's misses.
    /// What is certain of the two. `high` is infinite if it is not known.
    FigureBounds<Cycles> longestBounds;
    FigureBounds<Cycles> jitterBounds;

    bool operator==(const Periodicity &) const = default;
};

/// The longest of some waits or holds. The board keeps only the longest so far, so a time range in which that did not
/// grow has no `time`.
struct LongestTime {
    Figure<Cycles> time;
    std::optional<Cycles> atMost;

    bool operator==(const LongestTime &) const = default;
};

struct CounterRow {
    CounterId id{};
    std::string name;
    CounterKind kind = CounterKind::Code;
    Figure<std::uint64_t> calls;
    Figure<std::uint64_t> misses; ///< Of the budget; 0 without one.
    std::uint64_t spansReceived = 0;
    Figure<double> share; ///< 0 to 1.
    Seconds coreTime{};   ///< What that is a share of. It follows from `covered`.
    Figure<Cycles> total;
    Figure<Cycles> net;
    Figure<Cycles> self;
    Figure<Cycles> mean;
    Figure<Cycles> min;
    Figure<Cycles> max;
    Figure<Cycles> p50;
    Figure<Cycles> p99;
    PercentileBounds p50Bounds;
    PercentileBounds p99Bounds;
    Figure<Cycles> deviation;
    Figure<double> variation; ///< Deviation over mean.
    Stability stability = Stability::Unknown;
    Trend trend;
    std::vector<Cycles> sparkline; ///< Up to 48 means, oldest first.
    std::optional<Seconds> maxAt;
    std::optional<Cycles> budget;
    std::optional<Seconds> openSince; ///< Set while a span of it has been running for long.
    Figure<Cycles> openFor;           ///< How long that span is known to have run.
    /// Every call in this time is counted. It starts later than the scope after a late attach, and ends with the
    /// counter's last report, or with the unbroken spans after that.
    TimeRange covered;
    std::optional<CertainBounds> certain; ///< Unset if the figures themselves are certain.
    Doubt doubt = Doubt::None;
    /// One tick of the clock, if the mean is under ten of them. Each duration may be off by that much.
    std::optional<Cycles> coarseTick;
    bool enabled = true;
    bool detailed = true; ///< If not, what a Detail names was not worked out.
    /// Means a call of the DWT's CPI, exception, sleep, load/store and fold counters, over the whole boot. Unavailable
    /// unless the probe counts them and every span was under 256 cycles.
    std::optional<std::array<double, 5>> events;
    Periodicity periodicity{};

    bool isOpenPast(Cycles limit) const { return openFor.orZero() > limit; }
    /// From `certain`, or from the figures.
    CertainBounds bounds() const;

    bool operator==(const CounterRow &) const = default;
};

/// What the kernel's events add to a task's figures.
struct TaskWaits {
    Figure<Cycles> ready; ///< Ready but not running.
    Figure<Cycles> blocked;
    Figure<double> readyShare; ///< Of the time observed.
    Figure<double> blockedShare;
    LongestTime readyMax;
    KernelTask latest; ///< At the end of the scope.

    bool operator==(const TaskWaits &) const = default;
};

/// A lock, a queue or another object of the kernel.
struct ObjectRow {
    KernelObject latest; ///< At the end of the scope.
    Figure<std::uint64_t> uses;
    Figure<std::uint64_t> contended;
    Figure<std::uint64_t> failures;
    Figure<std::uint64_t> inversions;
    LongestTime holdMax;
    LongestTime waitMax;

    bool operator==(const ObjectRow &) const = default;
};

struct TaskRow {
    CounterId id{};
    std::string name;
    Figure<Cycles> run;
    Figure<double> share;
    std::optional<std::int64_t> stackFreeBytes;
    bool idle = false;
    Figure<double> runTicks; ///< Of the board's clock, or of the unnamed one that a printed table counts in.
    std::uint64_t turns = 0; ///< How often it had the core.
    std::optional<std::int32_t> priority{};
    std::optional<std::uint32_t> stackBytes{};
    std::optional<TaskWaits> waits{};

    bool operator==(const TaskRow &) const = default;
};

/// The figures of one scope: what the window's table, `stats` and the report all show.
struct Table {
    ClockRate rate;
    TimeRange range;              ///< The scope, within the session.
    Seconds observed{};           ///< The part of it that reports cover.
    std::vector<CounterRow> rows; ///< In order of first appearance; a counter without calls has one too.
    std::vector<TaskRow> tasks;
    Figure<double> measuredShare; ///< The sum of the rows' shares.
    Figure<double> idleShare;     ///< Known where an idle task is.
    std::uint64_t calls = 0;
    std::uint64_t spansLost = 0;
    Figure<std::uint64_t> misses{0};
    bool exact = true;     ///< No row's calls, times or extremes are estimates, and the board was not silent.
    bool silent = false;   ///< The range ends in a silence of the board.
    double clockSpeed = 1; ///< Board seconds per host second, if the two clocks clearly disagree.
    std::vector<ObjectRow> objects{}; ///< By ObjectId.
    bool eventsLost = false;          ///< From an input without totals, so any figure may be too low.
    bool clockStuck = false;

    const CounterRow *find(CounterId id) const;
    const TaskRow *findTask(CounterId id) const;
    bool operator==(const Table &) const = default;
};

/// Which rows get the figures that cost the most: percentiles, deviation, stability, trend, sparkline and
/// estimated periods. Up to `fewCounters`, all rows get them anyway.
struct Detail {
    static constexpr std::size_t fewCounters = 256;

    std::vector<CounterId> counters;
    std::size_t busiest = 32; ///< And so many of those with the most self time.

    bool operator==(const Detail &) const = default;
};

/// Without `detail`, every row has all its figures.
Table makeTable(const Session &session, const Scope &scope = {}, const std::optional<Detail> &detail = std::nullopt);

/// The part of a name before its last slash; empty if there is none. The slash of a C++ operator, as in
/// `Vec::operator/`, does not count.
std::string moduleOf(std::string_view name);

/// A module's sums. Elapsed times would count nested calls twice, so it has none.
struct ModuleRow {
    std::string name;
    Figure<std::uint64_t> calls;
    Figure<std::uint64_t> misses;
    Figure<Cycles> self;
    Figure<double> share;
};

/// In order of first appearance; counters without a module are under the empty name.
std::vector<ModuleRow> groupByModule(const Table &table);

} // namespace cyclesight
