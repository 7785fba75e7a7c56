#pragma once

#include "analysis/calls/call_tree.h"
#include "analysis/compare/run_comparison.h"
#include "charts/describe/counter_charts.h"

/// Call trees as flame graphs. Any thread may call these.
namespace cyclesight {

struct FlameOptions {
    std::uint64_t zoom = 0; ///< The key of the node that fills the width. If the tree lacks it, the root does.
    QString search;         ///< Frames whose names lack this text fade.
    const CallSearch *found = nullptr; ///< The result of that search, if the caller already has it.
};

/// A FlameChart, without the frames that would be too narrow to see on any screen. To colour it by something else, set
/// each frame's tint, figure and details from its node or key. Any thread may call it.
ChartDescription describeFlame(const CallTree &tree, const ChartOptions &options = {}, const FlameOptions &flame = {});

/// The flame graph of the first run after, coloured by what changed. `zoom` is a node's key.
ChartDescription describeChangedCalls(const RunComparison &comparison, TimeUnit unit, std::uint64_t zoom = 0);

} // namespace cyclesight
