#pragma once

#include "analysis/compare/counter_comparison.h"
#include "analysis/compare/run_comparison.h"

#include <span>
#include <string>

/// The CSV of `stats`, `compare` and `export`, in UTF-8. The columns are the fields of the JSON. An unknown figure is
/// an empty cell. A name that a spreadsheet would run as a formula gets an apostrophe in front. May throw Cancelled.
namespace cyclesight {

/// One row per counter.
std::string countersAsCsv(std::span<const CounterRow> rows, const ClockRate &rate);
/// One row: the second counter compared with the first, and both means.
std::string comparisonAsCsv(const CounterComparison &comparison, const ClockRate &rate);
/// One row per counter, with its changes and both means.
std::string runComparisonAsCsv(const RunComparison &comparison);

} // namespace cyclesight
