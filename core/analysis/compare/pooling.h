#pragma once

#include "analysis/compare/measured_run.h"
#include "analysis/compare/verdict.h"

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

/// Makes one side of a comparison out of several runs, which may have had different clock rates.
namespace cyclesight {

/// The first run's rate, with only those units that all runs know. Unset if they have no unit in common.
std::optional<ClockRate> commonRate(const Runs &runs);

/// The factor that turns the run's cycles into cycles of the common rate.
double scaleTo(const ClockRate &common, const MeasuredRun &run);

/// A counter in one run in which it has calls.
struct CounterInRun {
    const MeasuredRun *run = nullptr;
    std::size_t row = 0;
    double scale = 1;
};

/// By name. It points into the runs.
using CountersInRuns = std::map<std::string_view, std::vector<CounterInRun>>;

/// Of all counters, unless one is named.
CountersInRuns countersIn(const Runs &runs, const ClockRate &common,
                          std::optional<std::string_view> only = std::nullopt);

std::vector<RunMean> meansOf(std::span<const CounterInRun> entries);
Histogram pooledHistogram(std::span<const CounterInRun> entries);
/// With names, counts, times, share and the largest budget; nothing of trends.
std::optional<CounterRow> pooledRow(std::span<const CounterInRun> entries);

} // namespace cyclesight
