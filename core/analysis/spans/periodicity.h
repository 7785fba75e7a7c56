#pragma once

#include "analysis/stats/table.h"

#include <optional>
#include <vector>

namespace cyclesight {

/// The board's own figures, or else those of the scope's newest quarter of a million spans or so. Without any two spans
/// in a row, the period follows from the count of calls.
Periodicity periodicityOf(const Session &session, CounterId counter, const Scope &scope = {});

/// How a span of a periodic counter started after it was due: by more than the tolerance of PERF_SetPeriod, or else
/// by more than half a period.
struct LateStart {
    Seconds due{};
    Cycles period;
    Cycles lateBy;
    CounterId blocker = noCounter; ///< What ran most while it was due, if measured code did.
    Figure<Cycles> blockedFor;
    bool isMiss = false; ///< The board counted it as one.
};

/// Unset if it was on time, or the spans before it did not arrive.
std::optional<LateStart> lateStartOf(const Session &session, const Span &span);

/// The late starts that the board told of in the range. It costs by the kernel's events in it.
std::vector<KernelEvent> lateStartEvents(const Session &session, CounterId counter, TimeRange range);

struct LateSuspect {
    Span span;
    double periodsWaited = 0;
};

/// Spans of the time range that seem to have started late, a few per counter. It reads every span of the range.
std::vector<LateSuspect> lateSpansIn(const Session &session, TimeRange searchRange);

} // namespace cyclesight
