#pragma once

#include "analysis/budgets/budgets.h"
#include "charts/describe/counter_charts.h"
#include "report/report_page.h"

namespace cyclesight {

struct ReportOptions {
    QString title; ///< Plain text, such as the file's name. If empty, the session's source.
    Scope scope;
    TimeUnit unit = TimeUnit::Time;
    double bottleneckShare = defaultBottleneckShare;
    std::optional<std::pair<CounterId, CounterId>> compared; ///< Two rows of the table.
    Budgets budgets;                                         ///< In addition to those that the board has.
    std::size_t maxRows = report::maxTableRows;              ///< Per table. The report says what it leaves out.
    CounterColours colours{};                                ///< The counters that have a colour here keep it.
};

/// The analysis of a report, which `report::page` then draws. All functions here run on any thread, report their
/// progress and can be cancelled.
report::Document buildReport(const Session &session, const ReportOptions &options = {});

/// Both steps.
QByteArray htmlReport(const Session &session, const ReportOptions &options = {});

/// As `htmlReport`, under notes on the state of the link. A session without figures gets only the notes.
QByteArray liveReport(const Session &session, const QString &title, const std::vector<report::Note> &linkNotes,
                      const std::optional<report::LiveState> &live = {});

/// Replaces the file only once all is written. Throws InputError if it cannot be.
void saveHtmlReport(const Session &session, const ReportOptions &options, const QString &file);

} // namespace cyclesight
