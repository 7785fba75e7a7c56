#pragma once

#include "analysis/compare/run_comparison.h"
#include "analysis/profile/function_changes.h"

namespace cyclesight {

/// What the samples of compared runs tell. All is empty unless every run has samples.
struct SampledComparison {
    std::vector<FunctionChange> functions;
    /// The title and the profile of a run without usable symbols. There are then no functions.
    std::optional<std::pair<std::string, Profile>> unnamed;
};

/// With `quick`, large runs are thinned.
SampledComparison compareSamples(const RunComparison &comparison, bool quick = false);

} // namespace cyclesight
