#pragma once

#include "analysis/compare/run_comparison.h"
#include "charts/model/describe.h"

/// A comparison of runs as charts. Any thread may call these.
namespace cyclesight {

/// The counter's histograms, overlaid: grey before, and in its own colour after.
ChartDescription describeChangedTimes(const RunComparison &comparison, const std::string &name, TimeUnit unit);

/// The flame graph of the first run after, coloured by what changed. `zoom` is a node's key.
ChartDescription describeChangedCalls(const RunComparison &comparison, TimeUnit unit, std::uint64_t zoom = 0);

} // namespace cyclesight
