#pragma once

#include "analysis/stats/table.h"

#include <QStringList>

namespace cyclesight::test {

/// A file of these bytes, opened as the program opens any file.
class OpenedText {
public:
    explicit OpenedText(const QByteArray &content, const QString &patterns = {});

    /// Throws if there is no such row.
    const CounterRow &row(const std::string &name) const;
    const TaskRow &task(const std::string &name) const;
    double microseconds(const Figure<Cycles> &time) const { return table.rate.microseconds(time.orZero()); }
    /// Every figure of every row and task, for comparing two files.
    QStringList figures() const;

    Session session;
    Table table;
    QString warnings;
    QString refusal; ///< Empty if it opened.
};

} // namespace cyclesight::test
