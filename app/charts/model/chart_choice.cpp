// Which counters and which analysis a chart gets, when the user names only the chart.

#include "charts/model/describe_flame.h"
#include "charts/model/describe_system.h"

namespace cyclesight {

std::vector<CounterId> historyCounters(const Table &table, CounterId selected, std::size_t most)
{
    std::vector<const CounterRow *> rows;
    for (const CounterRow &row : table.rows) {
        if (row.calls.orZero() > 0 || row.id == selected) {
            rows.push_back(&row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [selected](const CounterRow *row) {
        return std::tuple(row->id == selected, row->misses.orZero() > 0, row->share.orZero(),
                          row->total.orZero().count);
    });
    rows.resize(std::min(rows.size(), most));
    std::vector<CounterId> counters(rows.size());
    std::ranges::transform(rows, counters.begin(), &CounterRow::id);
    std::ranges::sort(counters);
    return counters;
}

std::vector<CounterId> histogramCounters(const Table &table, CounterId selected)
{
    const auto chosen = selected != noCounter ? selected : makeHeadline(table).largest;
    return chosen ? std::vector{*chosen} : historyCounters(table, noCounter, 1);
}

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
    const Table table = makeTable(session, scope);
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
