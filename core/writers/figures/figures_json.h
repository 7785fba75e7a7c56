#pragma once

#include "analysis/compare/counter_comparison.h"
#include "analysis/compare/sampled_comparison.h"

#include <QStringList>

#include <string>

/// The JSON of `stats` and `compare`, in UTF-8. An unknown figure is null.
namespace cyclesight {

std::string statsAsJson(const Session &session, const Table &table, const QStringList &warnings);
std::string comparisonAsJson(const CounterComparison &comparison, const ClockRate &rate, const QStringList &warnings);
std::string runComparisonAsJson(const RunComparison &comparison, const std::vector<FunctionChange> &functions = {});

} // namespace cyclesight
