#pragma once

#include "analysis/table.h"

#include <span>

namespace cyclesight {

/// UTF-8, a row a counter, with the fields of the JSON as columns. An unknown figure is an empty cell. A name that a
/// spreadsheet would run as a formula gets an apostrophe in front.
std::string countersAsCsv(std::span<const CounterRow> rows, const ClockRate &rate);

} // namespace cyclesight
