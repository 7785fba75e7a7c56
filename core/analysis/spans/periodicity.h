#pragma once

#include "analysis/stats/table.h"

#include <optional>
#include <vector>

namespace cyclesight {

/// How regularly a counter's spans start. The figures are estimates unless every call of the scope went into them.
struct Periodicity {
    Figure<Cycles> period; ///< The mean time from start to start. Without spans it follows from the count of calls.
    Figure<Cycles> jitter; ///< The standard deviation of that time.
    Figure<Cycles> longest;
    std::uint64_t periods = 0;
};

/// From the scope's newest quarter of a million spans or so, without the pairs that a loss may lie between.
Periodicity periodicityOf(const Session &session, CounterId counter, const Scope &scope = {});

/// How a span of a periodic counter started more than half a period after it was due.
struct LateStart {
    Seconds due{};
    Cycles period;
    Cycles lateBy;
    CounterId blocker = noCounter; ///< What ran most while it was due, if measured code did.
    Figure<Cycles> blockedFor;
};

/// Unset if it was on time, or the spans before it did not arrive.
std::optional<LateStart> lateStartOf(const Session &session, const Span &span);

struct LateSuspect {
    Span span;
    double periodsWaited = 0;
};

/// Spans of the time range that seem to have started late, a few per counter. It reads every span of the range.
std::vector<LateSuspect> lateSpansIn(const Session &session, TimeRange searchRange);

} // namespace cyclesight
