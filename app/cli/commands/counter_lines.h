#pragma once

#include "analysis/stats/table.h"

namespace cyclesight::cli {

/// Counters as a table for people, under a heading, in the order given.
std::string counterLines(const Session &session, const std::vector<CounterRow> &rows, const ClockRate &rate);

} // namespace cyclesight::cli
