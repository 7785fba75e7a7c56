#pragma once

#include "analysis/compare/counter_comparison.h"

#include <span>

namespace cyclesight {

/// UTF-8, a row a counter, with the fields of the JSON as columns. An unknown figure is an empty cell. A name that a
/// spreadsheet would run as a formula gets an apostrophe in front. May throw Cancelled.
std::string countersAsCsv(std::span<const CounterRow> rows, const ClockRate &rate);

/// One row: the second counter against the first, as `compare` gives it in JSON, and both means.
std::string comparisonAsCsv(const CounterComparison &comparison, const ClockRate &rate);

} // namespace cyclesight
