#include "analysis/stats/trend.h"
#include "report/sections.h"

namespace cyclesight::report {
namespace {

Cell stabilityCell(Stability stability)
{
    return {stabilityText(stability), stability == Stability::Poor ? Tone::Caution : Tone::Dim};
}

Cell trendCell(const Trend &trend)
{
    if (const QString change = trendText(trend); !change.isEmpty()) {
        return {change, trend.direction == Trend::Direction::Rising ? Tone::Caution : Tone::Plain};
    }
    return {trend.direction == Trend::Direction::Steady ? Wording::tr("steady") : "–", Tone::Dim};
}

std::vector<Cell> cellsOf(const Input &input, const CounterRow &row, bool withMisses)
{
    const bool bottleneck = isBottleneck(row, input.options.bottleneckShare);
    std::vector<Cell> cells{{QString::fromStdString(row.name), Tone::Plain, row.id},
                            {(bottleneck ? "▲ " : "") + shareText(row.share), bottleneck ? Tone::Caution : Tone::Plain,
                             row.share.value ? row.id : noCounter, row.share.value},
                            {countText(row.calls)}};
    for (const Figure<Cycles> &figure : {row.total, row.mean, row.min, row.p50, row.p99, row.max}) {
        cells.push_back({input.duration(figure)});
    }
    if (withMisses) {
        const bool missed = row.misses.orZero() > 0;
        cells.push_back({row.budget || missed ? countText(row.misses) : QString(), missed ? Tone::Trouble : Tone::Dim});
    }
    cells.push_back(stabilityCell(row.stability));
    cells.push_back(trendCell(row.trend));
    return cells;
}

} // namespace

Html counterTable(const Input &input, const std::vector<CounterRow> &rows)
{
    const bool withMisses =
        std::ranges::any_of(rows, [](const CounterRow &row) { return row.budget || row.misses.orZero() > 0; });
    std::vector<Column> columns{{Wording::tr("Counter"), Column::Kind::Name},
                                {Wording::tr("Share")},
                                {Wording::tr("Calls")},
                                {Wording::tr("Total")},
                                {Wording::tr("Mean")},
                                {Wording::tr("Min")},
                                {Wording::tr("p50")},
                                {Wording::tr("p99")},
                                {Wording::tr("Max")}};
    if (withMisses) {
        columns.push_back({Wording::tr("Misses")});
    }
    columns.push_back({Wording::tr("Stability"), Column::Kind::Words});
    columns.push_back({Wording::tr("Trend"), Column::Kind::Words});
    std::vector<std::vector<Cell>> lines;
    lines.reserve(rows.size());
    for (const CounterRow &row : rows) {
        lines.push_back(cellsOf(input, row, withMisses));
    }
    return table(columns, lines);
}

Section countersSection(const Input &input)
{
    Section section{"counters", Wording::tr("Counters")};
    std::vector<CounterRow> rows = input.table.rows;
    if (rows.empty()) {
        section.blocks = {paragraph(Wording::tr("The session holds no counters."))};
        return section;
    }
    std::ranges::stable_sort(rows, std::greater(), [](const CounterRow &row) { return row.share.orZero(); });
    section.blocks = {
        counterTable(input, rows),
        paragraph(Wording::tr("Share is self time, with ▲ over %1; the other times run from start to stop. "
                              "~ marks an estimate, and – a figure that is not known.")
                      .arg(shareText({input.options.bottleneckShare})))};
    return section;
}

} // namespace cyclesight::report
