#include "report/html_report.h"

#include "analysis/budgets/table_budgets.h"
#include "model/cancellation.h"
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
                     : Wording::tr("%1 long").arg(lengthText(range.length())));
    if (input.options.scope.sinceBoot) {
        facts.append(Wording::tr("counted since boot"));
    }
    if (const QString rate = clockRateText(session.rate()); !rate.isEmpty()) {
        facts.append(Wording::tr("%1 clock").arg(rate));
    }
    if (session.status().boots > 1) {
        facts.append(Wording::tr("%1 boots").arg(countText({session.status().boots})));
    }
    facts.removeAll(QString());
    return facts;
}

} // namespace

report::Document draftReport(const Session &session, const ReportOptions &options)
{
    std::vector<report::Section> sections;
    report::Input input{session, options, makeTable(session, options.scope)};
    applyBudgets(input.table, options.budgets, session, options.scope);
    input.budgets = checkBudgets(options.budgets, input.table);
    // Whoever asks for a comparison came for that, so it stands before the rest of the detail.
    for (const auto make :
         {report::summarySection, report::warningsSection, report::comparisonSection, report::findingsSection,
          report::worstMomentsSection, report::countersSection, report::chartsSection, report::flameSection,
          report::stagesSection, report::systemSection}) {
        sections.push_back(make(input));
        throwIfCancelled();
    }
    const QString title = options.title.isEmpty() ? QString::fromStdString(session.catalog().source) : options.title;
    return {title.isEmpty() ? Wording::tr("Session") : title, factsOf(input), std::move(sections)};
}

QByteArray htmlReport(const Session &session, const ReportOptions &options)
{
    return report::page(draftReport(session, options));
}

QByteArray liveReport(const Session &session, const QString &title, const std::vector<report::Note> &linkNotes)
{
    report::Document document =
        session.status().boots == 0 ? report::Document{title} : draftReport(session, {.title = title});
    if (!linkNotes.empty()) {
        document.sections.insert(document.sections.begin(), {"link", Wording::tr("Link"), {report::notes(linkNotes)}});
    }
    return report::page(document);
}

void saveHtmlReport(const Session &session, const ReportOptions &options, const QString &file)
{
    report::savePage(draftReport(session, options), file);
}

} // namespace cyclesight
