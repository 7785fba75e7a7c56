#include "report/html_report.h"

#include "analysis/budgets/budgeted_table.h"
#include "analysis/compare/counter_comparison.h"
#include "analysis/findings/findings.h"
#include "analysis/findings/warnings.h"
#include "analysis/moments/worst_moments.h"
#include "analysis/stats/coverage.h"
#include "charts/describe/counter_charts.h"
#include "charts/describe/flame_charts.h"
#include "charts/describe/headline_figures.h"
#include "model/cancellation.h"
#include "report/moment_pictures.h"
#include "report/profile_section.h"
#include "report/sections.h"
#include "text/comparison_text.h"
#include "text/finding_text.h"
#include "text/system_text.h"
#include "text/timeline_text.h"
#include "text/wall_clock.h"
#include "text/warning_text.h"

#include <QDateTime>
#include <QObject>

#include <array>

namespace cyclesight {
namespace report {
namespace {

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
    return {"summary", QObject::tr("Summary"), {cards(items, input.colours)}};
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
            {items.empty() ? paragraph(allClearText(input.table, QObject::tr("Nothing stands out."))) : notes(items)}};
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
    std::ranges::move(momentPictures(session, moments, {session, input.table}, input.options.unit),
                      std::back_inserter(section.blocks));
    return section;
}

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

Section flameSection(const Input &input)
{
    const ChartDescription chart =
        describeFlame(makeCallTree(input.session, input.options.scope, input.table), input.chartOptions());
    if (chart.isEmpty()) {
        return {};
    }
    return {"flame", QObject::tr("Calls"), {flamePicture(chart, input.colours)}};
}

Section samplesSection(const Input &input)
{
    return hotSpotsSection(input.session, input.options);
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
        facts.append(QDateTime::fromSecsSinceEpoch(seconds.count()).toUTC().toString("yyyy-MM-dd HH:mm:ss 'UTC'"));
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
    const report::Input input{session, options, std::move(figures.table), std::move(figures.budgets),
                              options.colours.forSession(session)};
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
    return {title.isEmpty() ? QObject::tr("Session") : title, report::factsOf(input), std::move(sections),
            input.colours};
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
