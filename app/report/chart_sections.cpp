// The sections that are mostly pictures.

#include "analysis/compare/counter_comparison.h"
#include "charts/plots/budget_lines.h"
#include "report/sections.h"

namespace cyclesight::report {
namespace {

/// About two pixels a point across the page.
constexpr int historyColumns = 450;
constexpr int rangeHeader = 16;

int heightForRows(std::size_t rows)
{
    constexpr int frame = 66;
    constexpr int tallest = 640;
    return std::clamp(frame + 22 * static_cast<int>(rows), 120, tallest);
}

} // namespace

Section chartsSection(const Input &input)
{
    if (input.table.calls == 0) {
        return {};
    }
    const Session &session = input.session;
    const Table &table = input.table;
    const ChartOptions options = input.chartOptions();
    const History history = makeHistory(session, historyCounters(table), table.range, historyColumns);
    const std::vector<CounterId> largest = histogramCounters(table);
    const ChartDescription histogram =
        describeHistogram(session, makeDistribution(session, largest, input.options.scope), options);

    std::vector<Picture> shares{{describePie(table, options), 12, 280}};
    if (!histogram.isEmpty()) {
        shares.front().twelfths = 6;
        shares.push_back({histogram, 6, 280});
    }
    const int height = heightForRows(table.rows.size());
    return {"charts",
            Wording::tr("Charts"),
            {pictures({{withBudgetLines(describeHistory(session, history, options),
                                        checkBudgets(input.options.budgets, table), table.rate),
                        12, 360}}),
             pictures(shares), pictures({{describeBars(table, options), 12, height}}),
             pictures({{describeRange(table, options), 12, height + rangeHeader}})}};
}

Section comparisonSection(const Input &input)
{
    if (!input.options.compared) {
        return {};
    }
    const Session &session = input.session;
    const std::array counters{input.options.compared->first, input.options.compared->second};
    const CounterComparison comparison = compareCounters(input.table, counters[0], counters[1]);
    const ChartOptions options = input.chartOptions();

    std::vector<Picture> histories;
    const History history = makeHistory(session, counters, input.table.range, historyColumns / 2);
    for (ChartDescription &chart : describeHistories(session, history, options)) {
        histories.push_back({std::move(chart), 6, 230});
    }
    const Distribution histogram = makeDistribution(session, counters, input.options.scope, 72);
    return {"comparison",
            Wording::tr("Comparison"),
            {paragraph(comparison.sentence, Tone::Plain), counterTable(input, {comparison.first, comparison.second}),
             pictures(histories), pictures({{describeHistogram(session, histogram, options), 12, 260}})}};
}

} // namespace cyclesight::report
