#include "report/html_report.h"

#include "analysis/budgets/budget_marks.h"
#include "charts/whole_file.h"
#include "report/live_report.h"
#include "report/sections.h"

#include <QDateTime>

namespace cyclesight {
namespace {

using report::Wording;

QStringList factsOf(const report::Input &input)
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
                     ? Wording::tr("from %1 to %2").arg(momentText(range.from), momentText(range.to))
                     : Wording::tr("%1 long").arg(range.length() < Seconds(60) ? secondsText(range.length())
                                                                               : momentText(range.length(), 0)));
    if (input.options.scope.sinceBoot) {
        facts.append(Wording::tr("counted since boot"));
    }
    if (session.rate().cyclesKnown && session.rate().secondsKnown) {
        facts.append(Wording::tr("%1 MHz clock").arg(session.rate().hz / 1e6));
    }
    if (session.status().boots > 1) {
        facts.append(Wording::tr("%1 boots").arg(countText({session.status().boots})));
    }
    facts.removeAll(QString());
    return facts;
}

/// `sections` are those that go first.
QByteArray reportAfter(std::vector<report::Section> sections, const Session &session, const ReportOptions &options)
{
    report::Input input{session, options, makeTable(session, options.scope)};
    applyBudgets(input.table, options.budgets, session, options.scope);
    // Whoever asks for a comparison came for that, so it stands before the rest of the detail.
    for (const auto make :
         {report::summarySection, report::warningsSection, report::comparisonSection, report::findingsSection,
          report::worstMomentsSection, report::countersSection, report::chartsSection, report::flameSection,
          report::stagesSection, report::systemSection}) {
        sections.push_back(make(input));
    }
    const QString title = options.title.isEmpty() ? QString::fromStdString(session.catalog().source) : options.title;
    return report::page(title.isEmpty() ? Wording::tr("Session") : title, factsOf(input), sections);
}

} // namespace

QByteArray htmlReport(const Session &session, const ReportOptions &options)
{
    return reportAfter({}, session, options);
}

QByteArray liveReport(const Session &session, const QString &title, const std::vector<report::Note> &linkNotes)
{
    std::vector<report::Section> first;
    if (!linkNotes.empty()) {
        first.push_back({"link", Wording::tr("Link"), {report::notes(linkNotes)}});
    }
    return session.status().boots == 0 ? report::page(title, {}, first) : reportAfter(first, session, {.title = title});
}

void saveHtmlReport(const Session &session, const ReportOptions &options, const QString &file)
{
    writeWholeFile(file, htmlReport(session, options));
}

} // namespace cyclesight
