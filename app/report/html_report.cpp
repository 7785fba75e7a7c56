#include "report/html_report.h"

#include "analysis/budgets/budget_check.h"
#include "analysis/compare/counter_comparison.h"
#include "analysis/findings/findings.h"
#include "analysis/findings/warnings.h"
#include "analysis/moments/worst_moments.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/health.h"
#include "analysis/system/system.h"
#include "charts/describe/counter_charts.h"
#include "charts/describe/flame_charts.h"
#include "charts/describe/headline_figures.h"
#include "charts/describe/system_charts.h"
#include "model/cancellation.h"
#include "report/moment_pictures.h"
#include "report/profile_section.h"
#include "text/comparison_text.h"
#include "text/crash_text.h"
#include "text/finding_text.h"
#include "text/kernel_text.h"
#include "text/system_text.h"
#include "text/timeline_text.h"
#include "text/trend_text.h"
#include "text/wall_clock.h"
#include "text/warning_text.h"

#include <QDateTime>
#include <QObject>

#include <array>
#include <limits>
#include <map>

namespace cyclesight {
namespace report {
namespace {

/// What every section is made from.
struct Input {
    const Session &session;
    const ReportOptions &options;
    Table table; ///< Of the options' scope.
    std::vector<BudgetResult> budgets;

    QString duration(const Figure<Cycles> &figure) const { return durationText(figure, table.rate, options.unit); }
    ChartOptions chartOptions() const { return {.unit = options.unit, .bottleneckShare = options.bottleneckShare}; }
};

Section summarySection(const Input &input)
{
    constexpr std::array roles{TextRole::Plain, TextRole::Good, TextRole::Caution, TextRole::Trouble};
    if (input.table.rows.empty() && input.session.status().samples != 0) {
        return {};
    }
    std::vector<Card> items;
    for (const HeadlineFigure &each : describeHeadline(input.table, input.budgets, input.chartOptions())) {
        items.push_back({each.label, each.figure, each.detail, each.counter, roles.at(indexOf(each.rating))});
    }
    return {"summary", QObject::tr("Summary"), {cards(items)}};
}

Section warningsSection(const Input &input)
{
    std::vector<Note> items;
    for (const Warning &warning : makeWarnings(input.session, input.table)) {
        items.push_back({.tag = warning.trouble ? QObject::tr("Trouble") : QObject::tr("Note"),
                         .detail = warningText(warning),
                         .role = warning.trouble ? TextRole::Trouble : TextRole::Dim});
    }
    if (items.empty()) {
        return {};
    }
    return {"warnings", QObject::tr("Warnings"), {notes(items)}};
}

Section findingsSection(const Input &input)
{
    std::vector<Note> items;
    for (const Finding &finding :
         makeFindings(input.session, input.table, input.options.bottleneckShare, input.budgets)) {
        const FindingText text = findingText(finding);
        items.push_back({text.tag, text.title, text.detail, finding.trouble ? TextRole::Trouble : TextRole::Caution});
    }
    if (items.empty() && input.table.calls == 0) {
        return {};
    }
    return {"findings",
            QObject::tr("Findings"),
            {items.empty() ? paragraph(QObject::tr("Nothing stands out.")) : notes(items)}};
}

Section worstMomentsSection(const Input &input)
{
    constexpr std::size_t maxListed = 12;
    const Session &session = input.session;
    std::vector<Note> items;
    const std::vector<WorstMoment> moments =
        findWorstMoments(session, input.options.scope, {session, input.table}, maxListed);
    for (const WorstMoment &moment : moments) {
        const Seconds at = moment.at();
        QStringList facts{moment.span || moment.explanation.crash
                              ? QObject::tr("At %1").arg(momentText(at, 6))
                              : QObject::tr("Between %1 and %2").arg(momentText(moment.when.from), momentText(at))};
        if (session.wallClock(at)) {
            facts.append(QObject::tr("%1 UTC").arg(wallClockText(session, at, Qt::UTC)));
        }
        if (moment.missed) {
            facts.append(QObject::tr("missed its budget"));
        }
        if (const QString repeats = repeatsText(moment); !repeats.isEmpty()) {
            facts.append(QObject::tr("seen %1").arg(repeats));
        }
        items.push_back({causeText(moment.explanation),
                         explanationText(session, moment.explanation, input.options.unit), facts.join(" · "),
                         moment.missed || moment.explanation.crash ? TextRole::Trouble : TextRole::Caution});
    }
    if (items.empty()) {
        return {};
    }
    Section section{"worst-moments", QObject::tr("Worst moments"), {notes(items)}};
    std::ranges::move(momentPictures(session, moments, input.options.unit), std::back_inserter(section.blocks));
    return section;
}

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

/// The figures of these rows, in the order given.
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
    return table(columns, lines);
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

/// About two pixels per point across the page.
constexpr int historyColumns = 450;
constexpr int rangeHeader = 16;

int heightForRows(std::size_t rows)
{
    constexpr int frame = 66;
    constexpr int tallest = 640;
    return std::clamp(frame + 22 * static_cast<int>(rows), 120, tallest);
}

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
        shares.front().gridColumns = 6;
        shares.push_back({histogram, 6, 280});
    }
    const int height = heightForRows(table.rows.size());
    return {
        "charts",
        QObject::tr("Charts"),
        {pictures({{withBudgetLines(describeHistory(session, history, options), input.budgets, table.rate), 12, 360}}),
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
            QObject::tr("Comparison"),
            {paragraph(counterComparisonText(comparison), TextRole::Plain),
             counterTable(input, {&comparison.first, &comparison.second}), pictures(histories),
             pictures({{describeHistogram(session, histogram, options), 12, 260}})}};
}

constexpr int fullPictureWidth = 960;

/// Adds the notice if `list` is too long, and returns the rows to show.
template <typename Row, typename Importance>
std::vector<const Row *> limitRows(Section &section, const std::vector<Row> &list, std::size_t limit,
                                   const QString &things, Importance importanceOf)
{
    ShownRows<Row> shown = chooseRows(pointersTo(list), limit, importanceOf);
    if (!shown.isComplete()) {
        QString details =
            QObject::tr("To see all, open the session in the window and go to the %1 tab.").arg(section.heading);
        if (shown.importantLeftOut > 0) {
            details.prepend(
                QObject::tr("Left out although they need attention: %1. ").arg(countText({shown.importantLeftOut})));
        }
        section.blocks.emplace_back(shortenedNotice(shown, things, details));
    }
    return std::move(shown.rows);
}

Html stageTable(const Input &input, const std::vector<const StageRow *> &stages)
{
    std::vector<std::vector<Cell>> rows;
    for (const StageRow *each : stages) {
        const StageRow &stage = *each;
        rows.push_back({{QString::fromStdString(stage.name), TextRole::Plain, stage.id},
                        {shareText(stage.share), TextRole::Plain, stage.id, stage.share.orZero()},
                        {input.duration(stage.sinceStart)},
                        {(stage.slowest ? "▲ " : "") + input.duration(stage.delta),
                         stage.slowest ? TextRole::Caution : TextRole::Plain},
                        {input.duration(stage.min)},
                        {input.duration(stage.max)},
                        {countText(stage.calls)}});
    }
    return table({{QObject::tr("Stage"), Column::Kind::Name},
                  {QObject::tr("Share")},
                  {QObject::tr("Since start")},
                  {QObject::tr("Delta")},
                  {QObject::tr("Min")},
                  {QObject::tr("Max")},
                  {QObject::tr("Runs")}},
                 rows);
}

Html contextTable(const Input &input, const std::vector<const ContextRow *> &contexts)
{
    std::vector<std::vector<Cell>> rows;
    for (const ContextRow *each : contexts) {
        const ContextRow &context = *each;
        const QString kind = context.kind == CounterKind::Interrupt ? QObject::tr("interrupt")
                             : context.idle                         ? QObject::tr("idle task")
                                                                    : QObject::tr("task");
        rows.push_back({{QString::fromStdString(context.name), TextRole::Plain, context.id},
                        {shareText(context.share), TextRole::Plain, context.id, context.share.value},
                        {kind, TextRole::Dim},
                        {input.duration(context.run)},
                        context.lowStack() ? Cell{QObject::tr("only %1").arg(stackText(context)), TextRole::Trouble}
                                           : Cell{stackText(context)}});
    }
    return table({{QObject::tr("Context"), Column::Kind::Name},
                  {QObject::tr("Share")},
                  {QObject::tr("Kind"), Column::Kind::Words},
                  {QObject::tr("Run time")},
                  {QObject::tr("Stack free")}},
                 rows);
}

Html valueTable(const std::vector<const ValueRow *> &values)
{
    std::vector<std::vector<Cell>> rows;
    for (const ValueRow *each : values) {
        const ValueRow &value = *each;
        rows.push_back(
            {{QString::fromStdString(value.name), TextRole::Plain, value.id}, {countText({value.readings})}});
        for (const Figure<double> &figure : {value.min, value.mean, value.max, value.latest}) {
            rows.back().push_back({readingText(figure, value.kind)});
        }
    }
    return table({{QObject::tr("Value"), Column::Kind::Name},
                  {QObject::tr("Readings")},
                  {QObject::tr("Min")},
                  {QObject::tr("Mean")},
                  {QObject::tr("Max")},
                  {QObject::tr("Latest")}},
                 rows);
}

Section flameSection(const Input &input)
{
    const ChartDescription chart =
        describeFlame(makeCallTree(input.session, input.options.scope, input.table), input.chartOptions());
    if (chart.isEmpty()) {
        return {};
    }
    return {"flame", QObject::tr("Calls"), {flamePicture(chart)}};
}

Section samplesSection(const Input &input)
{
    return hotSpotsSection(input.session, input.options);
}

Section stagesSection(const Input &input)
{
    // Each sequence has a picture, which is as large as about twenty rows of a table.
    constexpr std::size_t rowsPerPicture = 20;
    constexpr int tallest = 900;
    Section section{"stages", QObject::tr("Stages")};
    std::vector<Sequence> sequences = makeSequences(input.session, input.table);
    std::erase_if(sequences, [](const Sequence &sequence) { return sequence.stages.empty(); });
    const std::size_t maxSequences = std::max<std::size_t>(input.options.maxRows / rowsPerPicture, 1);
    for (const Sequence *sequence :
         limitRows(section, sequences, maxSequences, QObject::tr("sequences"), [](const Sequence &) { return 0; })) {
        const int height = std::clamp(70 + 28 * static_cast<int>(sequence->stages.size()), 120, tallest);
        section.blocks.emplace_back(
            pictures({{describeStages(*sequence, input.table.rate, input.chartOptions()), 12, height}}));
        const auto stages = limitRows(section, sequence->stages, input.options.maxRows, QObject::tr("stages"),
                                      [](const StageRow &stage) { return stage.slowest ? 1 : 0; });
        section.blocks.emplace_back(stageTable(input, stages));
    }
    return section;
}

/// Adds nothing if it has no rows.
void addFigureTable(Section &section, const Input &input, const FigureTable &figures, const QString &things)
{
    if (figures.rows.empty()) {
        return;
    }
    std::vector<Column> columns;
    for (const FigureTable::Column &column : figures.columns) {
        columns.push_back({column.heading, columns.empty() ? Column::Kind::Name
                                           : column.isText ? Column::Kind::Words
                                                           : Column::Kind::Figure});
    }
    const auto importanceOf = [](const FigureTable::Row &row) {
        return std::ranges::any_of(row.cells, &FigureTable::Cell::caution) ? 1 : 0;
    };
    std::vector<std::vector<Cell>> rows;
    for (const FigureTable::Row *row : limitRows(section, figures.rows, input.options.maxRows, things, importanceOf)) {
        std::vector<Cell> &cells = rows.emplace_back();
        for (const FigureTable::Cell &cell : row->cells) {
            cells.push_back({cell.text, cell.caution ? TextRole::Caution : TextRole::Plain,
                             cells.empty() ? row->counter : noCounter});
        }
    }
    section.blocks.emplace_back(table(columns, rows));
}

Section lastMomentsSection(const Input &input)
{
    Section section{"last-moments", QObject::tr("Last moments")};
    const std::vector<CrashReport> crashes =
        crashReportsIn(input.session, selectionOf(input.session, input.options.scope));
    if (crashes.empty()) {
        return section;
    }
    std::vector<std::vector<Cell>> rows;
    for (const auto &[before, what] : lastMomentsText(crashes.front().crash)) {
        rows.push_back({{what}, {before}});
    }
    section.blocks = {
        paragraph(crashText(crashes.front()), TextRole::Plain),
        table({{QObject::tr("What happened"), Column::Kind::Name}, {QObject::tr("Before the crash")}}, rows)};
    return section;
}

/// Only the counters with PERF_SetPeriod get a chart.
Section periodsSection(const Input &input)
{
    constexpr std::size_t maxCharts = 4;
    constexpr std::size_t maxEstimated = 20;
    Section section{"periods", QObject::tr("Periods")};
    FigureTable figures = periodTable(input.table, input.options.unit);
    std::size_t estimated = 0;
    std::erase_if(figures.rows, [&](const FigureTable::Row &row) {
        return !input.table.find(row.counter)->periodicity.allowed && ++estimated > maxEstimated;
    });
    addFigureTable(section, input, figures, QObject::tr("periodic counters"));
    if (estimated > maxEstimated) {
        section.blocks.emplace_back(paragraph(QObject::tr("The CSV export has the periods of all counters.")));
    }
    std::vector<ChartDescription> charts;
    for (const CounterRow &row : input.table.rows) {
        if (row.periodicity.allowed && charts.size() < maxCharts) {
            charts.push_back(
                describePeriods(input.session, row.id, input.table.range, historyColumns, input.chartOptions()));
        }
    }
    std::ranges::move(picturesInPairs(std::move(charts), 240), std::back_inserter(section.blocks));
    return section;
}

Section systemSection(const Input &input)
{
    const Session &session = input.session;
    const ChartOptions options = input.chartOptions();
    const TimeRange range = input.table.range;
    Section section{"system", QObject::tr("System")};
    if (const std::vector<ContextRow> contexts = makeContexts(input.table); !contexts.empty()) {
        const Load load = makeLoad(session, defaultLoadBy(session), range, loadColumns(fullPictureWidth));
        if (const ChartDescription chart = describeLoad(load, options); !chart.isEmpty()) {
            section.blocks.emplace_back(pictures({{chart, 12, 280}}));
        }
        const auto shown = limitRows(section, contexts, input.options.maxRows, QObject::tr("tasks and interrupts"),
                                     [](const ContextRow &context) { return context.lowStack() ? 1 : 0; });
        section.blocks.emplace_back(contextTable(input, shown));
    }
    if (hasTaskStates(input.table)) {
        addFigureTable(section, input, taskStateTable(input.table, options.unit), QObject::tr("tasks"));
        addFigureTable(section, input, lockTable(input.table, options.unit), QObject::tr("locks"));
        addFigureTable(section, input, queueTable(input.table, options.unit), QObject::tr("queues"));
    }
    constexpr std::size_t maxPlotted = 8;
    std::vector<CounterId> plotted = plottedCounters(session);
    plotted.resize(std::min(plotted.size(), maxPlotted));
    std::ranges::move(picturesInPairs(describeStrips(session, plotted, range, fullPictureWidth / 2, options), 200),
                      std::back_inserter(section.blocks));
    if (!plotted.empty()) {
        const std::vector<ValueRow> values = makeValues(session, input.options.scope);
        const auto shown = limitRows(section, values, input.options.maxRows, QObject::tr("values"),
                                     [](const ValueRow &) { return 0; });
        section.blocks.emplace_back(valueTable(shown));
    }
    return section;
}

QStringList factsOf(const Input &input)
{
    const Session &session = input.session;
    const TimeRange range = input.table.range;
    QStringList facts;
    if (!input.options.title.isEmpty() && input.options.title.toStdString() != session.catalog().source) {
        facts.append(QString::fromStdString(session.catalog().source));
    }
    if (const auto start = session.wallClock(range.from)) {
        const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(start->time_since_epoch());
        facts.append(QDateTime::fromSecsSinceEpoch(seconds.count(), Qt::UTC).toString("yyyy-MM-dd HH:mm:ss 'UTC'"));
    }
    facts.append(input.options.scope.range
                     ? QObject::tr("from %1 to %2").arg(momentText(range.from), momentText(range.to))
                     : QObject::tr("%1 long").arg(lengthText(range.length())));
    if (input.options.scope.sinceBoot) {
        facts.append(QObject::tr("counted since boot"));
    }
    if (const QString rate = clockRateText(session.rate()); !rate.isEmpty()) {
        facts.append(QObject::tr("%1 clock").arg(rate));
    }
    if (session.status().boots > 1) {
        facts.append(QObject::tr("%1 boots").arg(countText({session.status().boots})));
    }
    facts.removeAll(QString());
    return facts;
}

} // namespace
} // namespace report

report::Document buildReport(const Session &session, const ReportOptions &options)
{
    std::vector<report::Section> sections;
    BudgetedTable figures = makeBudgetedTable(session, options.scope, options.budgets);
    const report::Input input{session, options, std::move(figures.table), std::move(figures.budgets)};
    // A user who asks for a comparison wants to see it first, so it comes before the other details.
    constexpr std::array makers{report::summarySection,  report::warningsSection,     report::comparisonSection,
                                report::findingsSection, report::worstMomentsSection, report::lastMomentsSection,
                                report::countersSection, report::periodsSection,      report::chartsSection,
                                report::flameSection,    report::samplesSection,      report::stagesSection,
                                report::systemSection};
    for (const auto make : makers) {
        sections.push_back(make(input));
        reportProgress(report::analysisShareOfWork * static_cast<double>(sections.size()) / makers.size());
    }
    const QString title = options.title.isEmpty() ? QString::fromStdString(session.catalog().source) : options.title;
    return {title.isEmpty() ? QObject::tr("Session") : title, report::factsOf(input), std::move(sections)};
}

QByteArray htmlReport(const Session &session, const ReportOptions &options)
{
    return report::page(buildReport(session, options));
}

QByteArray liveReport(const Session &session, const QString &title, const std::vector<report::Note> &linkNotes,
                      const std::optional<report::LiveState> &live)
{
    report::Document document =
        session.status().boots == 0 ? report::Document{title} : buildReport(session, {.title = title});
    if (!linkNotes.empty()) {
        document.sections.insert(document.sections.begin(), {"link", QObject::tr("Link"), {report::notes(linkNotes)}});
    }
    document.live = live;
    return report::page(document);
}

void saveHtmlReport(const Session &session, const ReportOptions &options, const QString &file)
{
    report::savePage(buildReport(session, options), file);
}

} // namespace cyclesight
