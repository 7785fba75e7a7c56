#pragma once

#include "analysis/compare/run_comparison.h"

namespace cyclesight {

/// How one node of a call tree changed: the counter, when called by that chain of callers.
struct CallChange {
    Figure<Cycles> before; ///< Per call, with its callees, in the comparison's cycles, averaged over the runs.
    Figure<Cycles> after;
    Figure<double> change; ///< A fraction of the time before.
    /// Slower or faster only if its counter is too, so that the graph never calls noise a change. A chain that had no
    /// call before is added. Unset for a heading.
    std::optional<Verdict> verdict;
};

/// One for each node of the call tree of the first run after.
std::vector<CallChange> changesOfCalls(const RunComparison &comparison);

} // namespace cyclesight
