#pragma once

#include "analysis/stats/distribution.h"
#include "analysis/stats/history.h"
#include "analysis/stats/shares.h"
#include "charts/model/chart_description.h"
#include "text/figure_text.h"

/// Results of the analysis as charts, each with its title and placeholder. Any thread may call these.
namespace cyclesight {

struct ChartOptions {
    TimeUnit unit = TimeUnit::Time;
    /// Of the history. If unset, it is logarithmic where the values span more than a factor of 50.
    std::optional<bool> logScale;
    double bottleneckShare = defaultBottleneckShare;
    CounterId selected = noCounter;
    std::optional<TimeRange> selection;
    std::optional<Seconds> marker;
};

ChartDescription describeHistory(const Session &session, const History &history, const ChartOptions &options = {});
/// A chart a series, all on the same axes.
std::vector<ChartDescription> describeHistories(const Session &session, const History &history,
                                                const ChartOptions &options = {});
ChartDescription describePie(const Table &table, const ChartOptions &options = {});
ChartDescription describeBars(const Table &table, const ChartOptions &options = {});
ChartDescription describeRange(const Table &table, const ChartOptions &options = {});
ChartDescription describeHistogram(const Session &session, const Distribution &histogram,
                                   const ChartOptions &options = {});

/// The counters worth a line in the history, in the table's order: the selected one, those that missed a budget, then
/// the largest by share.
std::vector<CounterId> historyCounters(const Table &table, CounterId selected = noCounter, std::size_t most = 8);
/// The selected counter, or else the largest; none if no counter has calls.
std::vector<CounterId> histogramCounters(const Table &table, CounterId selected = noCounter);

enum class ChartKind : std::uint8_t { History, Pie, Bars, Range, Distribution, Flame, Stages, Load };

/// As `export --chart` spells them, in the order of ChartKind.
QStringList chartNames();
std::optional<ChartKind> chartNamed(const QString &name);

/// Runs the analysis that the chart needs, for a picture that many pixels wide. `counters` are those of a history or
/// a histogram; without any, it takes historyCounters, or histogramCounters. For stages, the first names the sequence.
ChartDescription describeChart(ChartKind kind, const Session &session, const Scope &scope, int width,
                               const ChartOptions &options = {}, std::span<const CounterId> counters = {});

} // namespace cyclesight
