#pragma once

#include "analysis/budgets/budgets.h"
#include "charts/describe.h"

namespace cyclesight {

struct ReportOptions {
    QString title; ///< Plain text, such as the file's name. If empty, the session's source.
    Scope scope;
    TimeUnit unit = TimeUnit::Time;
    double bottleneckShare = defaultBottleneckShare;
    std::optional<std::pair<CounterId, CounterId>> compared; ///< Two rows of the table.
    Budgets budgets;                                         ///< Beside those that the board has.
};

/// One page in UTF-8 that needs no other file, no network and no script. Like the pictures of charts, it needs a
/// QApplication and runs on its thread.
QByteArray htmlReport(const Session &session, const ReportOptions &options = {});

/// Replaces the file only once all is written. Throws InputError if it cannot be.
void saveHtmlReport(const Session &session, const ReportOptions &options, const QString &file);

} // namespace cyclesight
