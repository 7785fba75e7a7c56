#include "report/comparison_report.h"

#include "analysis/size/usage.h"
#include "charts/describe/counter_charts.h"
#include "charts/describe/flame_charts.h"
#include "report/profile_section.h"
#include "report/report_page.h"
#include "text/comparison_text.h"
#include "text/size_text.h"
#include "text/warning_text.h"

#include <QObject>

#include <array>

namespace cyclesight {
namespace report {
namespace {

TextRole roleOf(Verdict verdict)
{
    constexpr std::array roles{TextRole::Trouble, TextRole::Good,  TextRole::Caution,
                               TextRole::Dim,     TextRole::Plain, TextRole::Plain};
    return roles.at(static_cast<std::size_t>(verdict));
}

TextRole roleOf(DeadlineVerdict verdict)
{
    constexpr std::array roles{TextRole::Trouble, TextRole::Good, TextRole::Caution, TextRole::Dim};
    return roles.at(static_cast<std::size_t>(verdict));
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
        card.role = roleOf(verdict);
    }
    return card;
}

Section verdictSection(const RunComparison &comparison, const CounterColours &colours)
{
    const QString none = QObject::tr("no counter");
    const QString within = QObject::tr("within %1 %").arg(comparison.minimumEffect * 100);
    std::vector<Card> verdicts{verdictCard(comparison, Verdict::Slower, QObject::tr("Slower"), none),
                               verdictCard(comparison, Verdict::Faster, QObject::tr("Faster"), none),
                               verdictCard(comparison, Verdict::Same, QObject::tr("Same"), within),
                               verdictCard(comparison, Verdict::Unsure, QObject::tr("Unsure"), none)};
    const CounterChange first = comparison.counters.empty() ? CounterChange{} : comparison.counters.front();
    if (first.deadline == DeadlineVerdict::Worse || first.deadline == DeadlineVerdict::Better) {
        Card misses{QObject::tr("Budget misses"),
                    changeCells(first, comparison.rate).at(ChangeColumn::Misses).section(", ", 0, 0),
                    QString::fromStdString(first.name)};
        misses.counter = first.counter;
        misses.role = roleOf(*first.deadline);
        verdicts.insert(verdicts.begin(), misses);
    }
    return {"summary",
            QObject::tr("Summary"),
            {paragraph(conclusionText(comparison), TextRole::Plain), cards(verdicts, colours),
             paragraph((summaryLines(comparison) << rangesText(comparison)).join(' '))}};
}

Section comparisonWarningsSection(const RunComparison &comparison)
{
    std::vector<Note> list;
    for (const Warning &warning : comparison.warnings) {
        list.push_back({QObject::tr("Warning"),
                        {},
                        warningText(warning),
                        warning.trouble ? TextRole::Trouble : TextRole::Caution});
    }
    return {"warnings", QObject::tr("Warnings"), list.empty() ? std::vector<Block>() : std::vector<Block>{notes(list)}};
}

/// Counters that miss a budget come first, then those that got slower or faster.
int importanceOf(const CounterChange &change)
{
    if ((change.after && change.after->misses.orZero() > 0) || change.deadline == DeadlineVerdict::Better) {
        return 2;
    }
    return change.judgement.verdict <= Verdict::Faster || change.isLargeAndOneSided() ? 1 : 0;
}

Html shortenedChangesNotice(const ShownRows<CounterChange> &shown)
{
    const QString chosen =
        shown.importantLeftOut == 0
            ? QObject::tr("They include every counter that got slower or faster, or misses a budget.")
            : QObject::tr("Counters that got slower or faster, or miss a budget, and are left out: %1.")
                  .arg(countText({shown.importantLeftOut}));
    return shortenedNotice(shown, QObject::tr("counters"),
                           chosen + ' ' +
                               QObject::tr("To get all counters, run: cyclesight compare BEFORE AFTER --format csv"));
}

Section changesSection(const RunComparison &comparison, TimeUnit unit, const CounterColours &colours)
{
    std::vector<Column> columns;
    for (const QString &heading : changeHeadings(comparison)) {
        columns.push_back({heading});
    }
    columns[ChangeColumn::Name].kind = Column::Kind::Name;
    columns[ChangeColumn::Result].kind = Column::Kind::Words;
    const ShownRows<CounterChange> shown = chooseRows(pointersTo(comparison.counters), maxTableRows, importanceOf);
    std::vector<std::vector<Cell>> rows;
    for (const CounterChange *each : shown.rows) {
        const CounterChange &change = *each;
        std::vector<Cell> &cells = rows.emplace_back();
        for (const QString &text : changeCells(change, comparison.rate, unit)) {
            cells.push_back({text});
        }
        const Verdict verdict = change.judgement.verdict;
        cells[ChangeColumn::Name].counter = change.counter;
        cells[ChangeColumn::Result].role = roleOf(verdict);
        cells[ChangeColumn::Mean].role = verdict <= Verdict::Faster ? roleOf(verdict) : TextRole::Plain;
        cells[ChangeColumn::Confidence].role = TextRole::Dim;
        cells[ChangeColumn::Misses].role = roleOf(change.deadline.value_or(DeadlineVerdict::Same));
        cells.resize(columns.size());
    }
    Section section{"counters",
                    QObject::tr("Counters"),
                    {table(columns, rows, colours),
                     paragraph(QObject::tr(
                         "Before and after are mean times per call. The verdict is on the mean, and allows "
                         "for drift, for the spread between runs and for the number of counters. Shares "
                         "change in percentage points. ~ marks an estimate, and – a figure that is not known."))}};
    if (!shown.isComplete()) {
        section.blocks.insert(section.blocks.begin(), shortenedChangesNotice(shown));
    }
    return section;
}

Section callsSection(const RunComparison &comparison, TimeUnit unit)
{
    const ChartDescription flame = describeChangedCalls(comparison, unit);
    if (flame.isEmpty()) {
        return {};
    }
    return {"calls", QObject::tr("Flame graph"), {flamePicture(flame)}};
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
    return {"distributions", QObject::tr("Distributions"), picturesInPairs(std::move(charts), 250)};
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
                    .role = bytes > 0   ? TextRole::Caution
                            : bytes < 0 ? TextRole::Good
                                        : TextRole::Dim};
    };
    std::vector<std::vector<Cell>> rows;
    for (const SizeRow &row : compareSizes(*before, *after, SizeGrouping::Symbol)) {
        if (rows.size() < maxRows && row.change() != Usage{}) {
            rows.push_back({{sizeRowName(row)},
                            {QString::fromStdString(row.place)},
                            {sizeText(row.usage.flash)},
                            changeCell(row.change().flash),
                            {sizeText(row.usage.ram)},
                            changeCell(row.change().ram)});
        }
    }
    Section section{"size",
                    QObject::tr("Size"),
                    {paragraph(sizeChangeSentence(usageOf(*before), usageOf(*after)), TextRole::Plain)}};
    if (!rows.empty()) {
        section.blocks.emplace_back(table({{QObject::tr("Largest changes"), Column::Kind::Name},
                                           {QObject::tr("In"), Column::Kind::Words},
                                           {QObject::tr("Flash")},
                                           {QObject::tr("Change, bytes")},
                                           {QObject::tr("RAM")},
                                           {QObject::tr("Change, bytes")}},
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
            rows.push_back({{QString::fromStdString(run->title)},
                            {side},
                            {secondsText(figures.observed)},
                            {countText({figures.calls})},
                            {countText({figures.calls - figures.spansLost})},
                            {rate.isEmpty() ? "–" : rate}});
        }
    };
    addSide(QObject::tr("before"), comparison.before);
    addSide(QObject::tr("after"), comparison.after);
    return {"runs",
            QObject::tr("Runs"),
            {table({{QObject::tr("Run"), Column::Kind::Name},
                    {QObject::tr("Side"), Column::Kind::Words},
                    {QObject::tr("Observed")},
                    {QObject::tr("Calls")},
                    {QObject::tr("Spans")},
                    {QObject::tr("Clock")}},
                   rows)}};
}

} // namespace
} // namespace report

void saveComparisonReport(const RunComparison &comparison, TimeUnit unit, const QString &file,
                          const std::vector<FunctionChange> &functions, const CounterColours &knownColours)
{
    using namespace report;
    const CounterColours colours = knownColours.forSession(comparison.after.front()->session);
    savePage({QObject::tr("%1 → %2").arg(sideText(comparison.before), sideText(comparison.after)),
              {verdictCountsText(comparison), QObject::tr("minimum effect %1 %").arg(comparison.minimumEffect * 100)},
              {comparison.counters.empty() && !functions.empty() ? Section{} : verdictSection(comparison, colours),
               comparisonWarningsSection(comparison), changesSection(comparison, unit, colours),
               functionChangesSection(functions), sizeSection(comparison), callsSection(comparison, unit),
               distributionsSection(comparison, unit), runsSection(comparison)},
              colours},
             file);
}

} // namespace cyclesight
