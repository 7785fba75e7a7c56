#pragma once

#include "analysis/system/load.h"
#include "analysis/system/sequences.h"
#include "charts/describe/counter_charts.h"

/// Stages, load and values as charts. Any thread may call these.
namespace cyclesight {

ChartDescription describeStages(const Sequence &sequence, const ClockRate &rate, const ChartOptions &options = {});

/// The history of the sequence's longest stages, and of the selected one.
ChartDescription describeRuns(const Session &session, const Sequence &sequence, TimeRange range, int columns,
                              const ChartOptions &options = {});

/// The sequence that is or has the counter, or else the first that has stages; an empty one if none has.
Sequence sequenceToShow(const std::vector<Sequence> &sequences, CounterId counter = noCounter);

/// How many columns of load suit a chart that many pixels wide.
constexpr int loadColumns(int width)
{
    return std::clamp(width / 4, 50, 300);
}

/// For a load by context or by counter.
ChartDescription describeLoad(const Load &load, const ChartOptions &options = {});

/// For charts that many pixels wide: one for each core's load where there are several, then one for each of `values`,
/// which may include the heap.
std::vector<ChartDescription> describeStrips(const Session &session, std::span<const CounterId> values, TimeRange range,
                                             int width, const ChartOptions &options = {});

} // namespace cyclesight
