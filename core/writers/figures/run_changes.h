#pragma once

#include "analysis/compare/run_comparison.h"

/// A comparison of runs as scripts get it, in UTF-8. The names are public and never change.
namespace cyclesight {

std::string runComparisonAsJson(const RunComparison &comparison);
/// A row a counter, with its changes as in JSON, and both means.
std::string runComparisonAsCsv(const RunComparison &comparison);

} // namespace cyclesight
