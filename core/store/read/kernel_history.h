#pragma once

#include "store/read/session.h"

namespace cyclesight {

/// What each report of a counter with PERF_SetPeriod added, for a chart. It costs by the reports in the range.
struct PeriodStep {
    TimeRange time;
    PeriodTotals totals;
};
std::vector<PeriodStep> periodSteps(const Session &session, CounterId counter, TimeRange range);

/// The crashes that the session knows of, up to the first 32. Where the board did not repeat its latest spans and log
/// lines with a crash, they are taken from the session.
std::vector<Crash> crashesOf(const Session &session);

} // namespace cyclesight
