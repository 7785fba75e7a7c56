#include "report/comparison_report.h"

#include "analysis/size/usage.h"
#include "charts/model/describe_changes.h"
#include "report/sections.h"
#include "text/change_text.h"

namespace cyclesight {
namespace report {
namespace {

Tone toneOf(Verdict verdict)
{
    constexpr std::array tones{Tone::Trouble, Tone::Good, Tone::Caution, Tone::Dim, Tone::Plain, Tone::Plain};
    return tones.at(static_cast<std::size_t>(verdict));
}

Card verdictCard(const RunComparison &comparison, Verdict verdict, const QString &label, const QString &otherwise)
{
    Card card{label, countText({comparison.count(verdict)}), otherwise};
    const auto first = std::ranges::find_if(
        comparison.counters, [&](const CounterChange &change) { return change.judgement.verdict == verdict; });
    if (first != comparison.counters.end() && verdict != Verdict::Same) {
        card.detail =
            QString::fromStdString(first->name) + u' ' + changeText(first->changes.mean).replace(u' ', u'\u00A0');
        card.counter = first->counter;
        card.tone = toneOf(verdict);
    }
    return card;
}

Section verdictSection(const RunComparison &comparison)
{
    const QString none = Wording::tr("no counter");
    const QString within = Wording::tr("within %1 %").arg(comparison.minimumEffect * 100);
    return {"summary",
            Wording::tr("Summary"),
            {paragraph(conclusionText(comparison), Tone::Plain),
             cards({verdictCard(comparison, Verdict::Slower, Wording::tr("Slower"), none),
                    verdictCard(comparison, Verdict::Faster, Wording::tr("Faster"), none),
                    verdictCard(comparison, Verdict::Same, Wording::tr("Same"), within),
                    verdictCard(comparison, Verdict::Unsure, Wording::tr("Unsure"), none)})}};
}

Section warningsSection(const RunComparison &comparison)
{
    std::vector<Note> list;
    for (const Warning &warning : comparison.warnings) {
        list.push_back({Wording::tr("Warning"), {}, warning.text, warning.trouble ? Tone::Trouble : Tone::Caution});
    }
    return {"warnings", Wording::tr("Warnings"), list.empty() ? std::vector<Block>() : std::vector<Block>{notes(list)}};
}

Section changesSection(const RunComparison &comparison, TimeUnit unit)
{
    std::vector<Column> columns;
    for (const QString &heading : changeHeadings()) {
        columns.push_back({heading});
    }
    columns[ChangeColumn::Name].kind = Column::Kind::Name;
    columns[ChangeColumn::Ruling].kind = Column::Kind::Words;
    std::vector<std::vector<Cell>> rows;
    for (const CounterChange &change : comparison.counters) {
        std::vector<Cell> &cells = rows.emplace_back();
        for (const QString &text : changeCells(change, comparison.rate, unit)) {
            cells.push_back({text});
        }
        const Verdict verdict = change.judgement.verdict;
        cells[ChangeColumn::Name].counter = change.counter;
        cells[ChangeColumn::Ruling].tone = toneOf(verdict);
        cells[ChangeColumn::Mean].tone = verdict <= Verdict::Faster ? toneOf(verdict) : Tone::Plain;
        cells[ChangeColumn::Confidence].tone = Tone::Dim;
    }
    return {"counters",
            Wording::tr("Counters"),
            {table(columns, rows),
             paragraph(
                 Wording::tr("Before and after are mean times of a call. The verdict is on the mean, and allows "
                             "for drift, for the spread between runs and for the number of counters. Shares "
                             "change in percentage points. ~ marks an estimate, and – a figure that is not known."))}};
}

Section callsSection(const RunComparison &comparison, TimeUnit unit)
{
    const ChartDescription flame = describeChangedCalls(comparison, unit);
    if (flame.isEmpty()) {
        return {};
    }
    return {"calls", Wording::tr("Flame graph"), {flamePicture(flame)}};
}

Section distributionsSection(const RunComparison &comparison, TimeUnit unit)
{
    constexpr std::size_t maxCharts = 8;
    constexpr std::uint64_t minSpans = 16;
    std::vector<ChartDescription> charts;
    for (const CounterChange &change : comparison.counters) {
        const bool enoughSpans = change.before && change.after &&
                                 std::min(change.before->spansReceived, change.after->spansReceived) >= minSpans;
        if (charts.size() < maxCharts && enoughSpans) {
            if (ChartDescription chart = describeChangedTimes(comparison, change.name, unit); !chart.isEmpty()) {
                charts.push_back(std::move(chart));
            }
        }
    }
    return {"distributions", Wording::tr("Distributions"), picturesInPairs(std::move(charts), 250)};
}

Section sizeSection(const RunComparison &comparison)
{
    const auto [before, after] = buildsOf(comparison);
    if (before == nullptr) {
        return {};
    }
    constexpr std::size_t maxRows = 15;
    const auto changeCell = [](std::int64_t bytes) {
        return Cell{.text = sizeChangeText(bytes),
                    .tone = bytes > 0   ? Tone::Caution
                            : bytes < 0 ? Tone::Good
                                        : Tone::Dim};
    };
    std::vector<std::vector<Cell>> rows;
    for (const SizeRow &row : compareSizes(*before, *after, SizeGrouping::Symbol)) {
        if (rows.size() < maxRows && row.change() != Usage{}) {
            rows.push_back({{QString::fromStdString(row.name)},
                            {QString::fromStdString(row.place)},
                            {sizeText(row.usage.flash)},
                            changeCell(row.change().flash),
                            {sizeText(row.usage.ram)},
                            changeCell(row.change().ram)});
        }
    }
    Section section{
        "size", Wording::tr("Size"), {paragraph(sizeChangeSentence(usageOf(*before), usageOf(*after)), Tone::Plain)}};
    if (!rows.empty()) {
        section.blocks.emplace_back(table({{Wording::tr("Largest changes"), Column::Kind::Name},
                                           {Wording::tr("In"), Column::Kind::Words},
                                           {Wording::tr("Flash")},
                                           {Wording::tr("Change, bytes")},
                                           {Wording::tr("RAM")},
                                           {Wording::tr("Change, bytes")}},
                                          rows));
    }
    return section;
}

Section runsSection(const RunComparison &comparison)
{
    std::vector<std::vector<Cell>> rows;
    const auto addSide = [&rows](const QString &side, const Runs &runs) {
        for (const auto &run : runs) {
            const Table &figures = run->table;
            const QString rate = clockRateText(figures.rate);
            rows.push_back({{run->title},
                            {side},
                            {secondsText(figures.observed)},
                            {countText({figures.calls})},
                            {countText({figures.calls - figures.spansLost})},
                            {rate.isEmpty() ? "–" : rate}});
        }
    };
    addSide(Wording::tr("before"), comparison.before);
    addSide(Wording::tr("after"), comparison.after);
    return {"runs",
            Wording::tr("Runs"),
            {table({{Wording::tr("Run"), Column::Kind::Name},
                    {Wording::tr("Side"), Column::Kind::Words},
                    {Wording::tr("Observed")},
                    {Wording::tr("Calls")},
                    {Wording::tr("Spans")},
                    {Wording::tr("Clock")}},
                   rows)}};
}

} // namespace
} // namespace report

void saveComparisonReport(const RunComparison &comparison, TimeUnit unit, const QString &file)
{
    using namespace report;
    savePage({Wording::tr("%1 → %2").arg(sideText(comparison.before), sideText(comparison.after)),
              {verdictCountsText(comparison), Wording::tr("minimum effect %1 %").arg(comparison.minimumEffect * 100)},
              {verdictSection(comparison), warningsSection(comparison), changesSection(comparison, unit),
               sizeSection(comparison), callsSection(comparison, unit), distributionsSection(comparison, unit),
               runsSection(comparison)}},
             file);
}

} // namespace cyclesight
