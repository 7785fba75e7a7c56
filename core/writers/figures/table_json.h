#pragma once

#include "analysis/compare/counter_comparison.h"
#include "analysis/stats/health.h"

/// The JSON of the commands, in UTF-8. An unknown figure is null.
namespace cyclesight {

std::string statsAsJson(const Session &session, const Table &table, const std::vector<Warning> &warnings);
std::string comparisonAsJson(const CounterComparison &comparison, const ClockRate &rate,
                             const std::vector<Warning> &warnings);

} // namespace cyclesight
