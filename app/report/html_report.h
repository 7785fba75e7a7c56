#pragma once

#include "analysis/budgets/budgets.h"
#include "charts/model/describe.h"
#include "report/report_page.h"

namespace cyclesight {

struct ReportOptions {
    QString title; ///< Plain text, such as the file's name. If empty, the session's source.
    Scope scope;
    TimeUnit unit = TimeUnit::Time;
    double bottleneckShare = defaultBottleneckShare;
    std::optional<std::pair<CounterId, CounterId>> compared; ///< Two rows of the table.
    Budgets budgets;                                         ///< Beside those that the board has.
};

/// All of a report's analysis, on any thread. `report::page` then draws it.
report::Document draftReport(const Session &session, const ReportOptions &options = {});

/// Both steps, on the QApplication's thread.
QByteArray htmlReport(const Session &session, const ReportOptions &options = {});

/// Replaces the file only once all is written. Throws InputError if it cannot be.
void saveHtmlReport(const Session &session, const ReportOptions &options, const QString &file);

} // namespace cyclesight
