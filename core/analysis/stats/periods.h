#pragma once

#include "analysis/stats/history.h"
#include "analysis/stats/start_log.h"
#include "analysis/stats/table.h"

namespace cyclesight {

/// The board's own figures. Unset for a counter without PERF_SetPeriod.
std::optional<Periodicity> reportedPeriodicity(const Session &session, CounterId counter, TimeRange selection);

/// From the waits that are unbroken. They are exact if they join all of the scope's `calls`.
Periodicity periodicityOfWaits(const Session &session, std::span<const StartWait> waits,
                               const Figure<std::uint64_t> &calls);

/// Sets each row's periodicity. Where the board does not report it, it is from the scope's newest 32,768 spans.
void addPeriods(Table &table, const Session &session, TimeRange selection);

/// The mean, shortest and longest period over time, in up to `columns` points. It costs by the reports in the range,
/// or without PERF_SetPeriod by its newest spans.
History makePeriodHistory(const Session &session, CounterId counter, TimeRange range, int columns);

} // namespace cyclesight
