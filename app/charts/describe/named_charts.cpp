#include "charts/describe/named_charts.h"

#include "charts/describe/flame_charts.h"
#include "charts/describe/system_charts.h"

namespace cyclesight {

QStringList chartNames()
{
    return {"history", "pie", "bars", "range", "histogram", "flame", "stages", "load"};
}

std::optional<ChartKind> chartNamed(const QString &name)
{
    const qsizetype index = chartNames().indexOf(name);
    return index < 0 ? std::nullopt : std::optional(static_cast<ChartKind>(index));
}

ChartDescription describeChart(ChartKind kind, const Session &session, const Scope &scope, int width,
                               const ChartOptions &options, std::span<const CounterId> counters)
{
    // No chart shows the table's percentiles or trends.
    const Table table = makeTable(session, scope, Detail{.busiest = 0});
    std::vector<CounterId> chosen(counters.begin(), counters.end());
    switch (kind) {
    case ChartKind::History:
        if (chosen.empty()) {
            chosen = historyCounters(table, options.selected);
        }
        return describeHistory(session, makeHistory(session, chosen, table.range, width / 2), options);
    case ChartKind::Pie:
        return describePie(table, options);
    case ChartKind::Bars:
        return describeBars(table, options);
    case ChartKind::Range:
        return describeRange(table, options);
    case ChartKind::Flame:
        return describeFlame(makeCallTree(session, scope, table), options);
    case ChartKind::Stages:
        return describeStages(
            sequenceToShow(makeSequences(session, table), chosen.empty() ? options.selected : chosen.front()),
            table.rate, options);
    case ChartKind::Load:
        return describeLoad(makeLoad(session, defaultLoadBy(session), table.range, loadColumns(width)), options);
    case ChartKind::Distribution:
        break;
    }
    if (chosen.empty()) {
        chosen = histogramCounters(table, options.selected);
    }
    return describeHistogram(session, makeDistribution(session, chosen, scope), options);
}

} // namespace cyclesight
