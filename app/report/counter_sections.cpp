#include "analysis/findings/findings.h"
#include "analysis/stats/health.h"
#include "report/sections.h"
#include "text/system_text.h"
#include "text/trend_text.h"
#include "text/warning_text.h"

#include <QObject>

#include <limits>
#include <map>

namespace cyclesight::report {
namespace {

Cell stabilityCell(Stability stability)
{
    return {stabilityText(stability), stability == Stability::Poor ? TextRole::Caution : TextRole::Dim};
}

Cell trendCell(const Trend &trend)
{
    if (const QString change = trendText(trend); !change.isEmpty()) {
        return {change, trend.direction == Trend::Direction::Rising ? TextRole::Caution : TextRole::Plain};
    }
    return {trend.direction == Trend::Direction::Steady ? QObject::tr("steady") : "–", TextRole::Dim};
}

/// The bounds are left out where they are as close as the figure's last digit.
Cell percentileCell(const Input &input, const Figure<Cycles> &estimate, const PercentileBounds &bounds)
{
    Cell cell{input.duration(estimate)};
    if (bounds.low.value && bounds.high.value > *bounds.low.value * 1.01) {
        const QString low = input.duration(bounds.low);
        const QString high = input.duration(bounds.high);
        // The column stays narrow if a unit that both have is written once.
        cell.note = (low.section(' ', 1) == high.section(' ', 1) ? low.section(' ', 0, 0) : low) + "–" + high;
    }
    return cell;
}

std::vector<Cell> cellsOf(const Input &input, const CounterRow &row, bool withMisses)
{
    const bool bottleneck = isBottleneck(row, input.options.bottleneckShare);
    std::vector<Cell> cells{{QString::fromStdString(row.name), TextRole::Plain, row.id},
                            {(bottleneck ? "▲ " : "") + shareText(row.share),
                             bottleneck ? TextRole::Caution : TextRole::Plain, row.share.value ? row.id : noCounter,
                             row.share.value},
                            {countText(row.calls)}};
    for (const Figure<Cycles> &figure : {row.total, row.self, row.mean, row.min}) {
        cells.push_back({input.duration(figure)});
    }
    cells.push_back(percentileCell(input, row.p50, row.p50Bounds));
    cells.push_back(percentileCell(input, row.p99, row.p99Bounds));
    cells.push_back({input.duration(row.max)});
    if (withMisses) {
        const bool missed = row.misses.orZero() > 0;
        cells.push_back(
            {row.budget || missed ? countText(row.misses) : QString(), missed ? TextRole::Trouble : TextRole::Dim});
    }
    cells.push_back(stabilityCell(row.stability));
    cells.push_back(trendCell(row.trend));
    return cells;
}

/// Counters that miss a budget come first, then those with a finding, then the largest shares.
ShownRows<CounterRow> chooseCounters(const Input &input)
{
    std::vector<const CounterRow *> rows = pointersTo(input.table.rows);
    std::map<CounterId, int> importance;
    if (rows.size() > input.options.maxRows) {
        // The section Findings lists only the first few of each kind.
        constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
        for (const Finding &finding :
             makeFindings(input.session, input.table, input.options.bottleneckShare, input.budgets, all)) {
            importance[finding.counter.value_or(noCounter)] = 1;
        }
        for (const BudgetResult &budget : input.budgets) {
            if (budget.state == BudgetResult::State::Broken) {
                importance[budget.counter] = 2;
            }
        }
        // Among counters without a share, the total time decides.
        std::ranges::stable_sort(rows, std::greater(), [](const CounterRow *row) { return row->total.orZero().count; });
    }
    std::ranges::stable_sort(rows, std::greater(), [](const CounterRow *row) { return row->share.orZero(); });
    return chooseRows(rows, input.options.maxRows, [&](const CounterRow &row) {
        const auto found = importance.find(row.id);
        return row.misses.orZero() > 0 ? 2 : found != importance.end() ? found->second : 0;
    });
}

} // namespace

Html counterTable(const Input &input, const std::vector<const CounterRow *> &rows)
{
    const bool withMisses =
        std::ranges::any_of(rows, [](const CounterRow *row) { return row->budget || row->misses.orZero() > 0; });
    std::vector<Column> columns{{QObject::tr("Counter"), Column::Kind::Name},
                                {QObject::tr("Share")},
                                {QObject::tr("Calls")},
                                {QObject::tr("Total")},
                                {QObject::tr("Self")},
                                {QObject::tr("Mean")},
                                {QObject::tr("Min")},
                                {QObject::tr("p50")},
                                {QObject::tr("p99")},
                                {QObject::tr("Max")}};
    if (withMisses) {
        columns.push_back({QObject::tr("Misses")});
    }
    columns.push_back({QObject::tr("Stability"), Column::Kind::Words});
    columns.push_back({QObject::tr("Trend"), Column::Kind::Words});
    std::vector<std::vector<Cell>> lines;
    lines.reserve(rows.size());
    for (const CounterRow *row : rows) {
        lines.push_back(cellsOf(input, *row, withMisses));
    }
    return table(columns, lines, input.colours);
}

Section countersSection(const Input &input)
{
    Section section{"counters", QObject::tr("Counters")};
    if (input.table.rows.empty()) {
        if (input.session.status().samples == 0) {
            section.blocks = {paragraph(QObject::tr("The session holds no counters."))};
        }
        return section;
    }
    const ShownRows<CounterRow> shown = chooseCounters(input);
    if (!shown.isComplete()) {
        const QString chosen = shown.importantLeftOut == 0
                                   ? QObject::tr("They include every counter that misses a budget or has a finding. "
                                                 "The others are those with the largest shares.")
                                   : QObject::tr("Counters that miss a budget or have a finding and are left out: %1.")
                                         .arg(countText({shown.importantLeftOut}));
        section.blocks.emplace_back(shortenedNotice(
            shown, QObject::tr("counters"),
            chosen + ' ' +
                QObject::tr("To get all counters, export the table as CSV: cyclesight export INPUT -o table.csv")));
    }
    section.blocks.emplace_back(counterTable(input, shown.rows));
    const QString legend = QObject::tr("Self leaves out nested and preempting code, and Share is its part of the CPU, "
                                       "with ▲ over %1. The other times run from start to stop. "
                                       "~ marks an estimate, and – a figure that is not known. A range below a "
                                       "percentile contains its true value.")
                               .arg(shareText({input.options.bottleneckShare}));
    const QString cost = probeCostText(makeHealth(input.session, input.table), input.table.rate, input.options.unit);
    section.blocks.emplace_back(paragraph(cost.isEmpty() ? legend : legend + ' ' + cost));
    return section;
}

} // namespace cyclesight::report
