#pragma once

#include "decoders/console/parsed_items.h"

#include <QHash>
#include <QStringList>

namespace cyclesight::console {

/// Reads the CSV report, also as a spreadsheet saves it again: columns go by their headings, in any order, letter case
/// and separator. Rows are known by their shape, so other text may lie between them.
class CsvReportParser {
public:
    void read(const QString &line, ParsedItems &found);
    /// Whether a heading has come, and this line has enough separators to be a row.
    bool mayBeRow(std::string_view line) const;

private:
    bool readHeading(const QString &line);
    std::optional<CounterFigures> rowOf(const QStringList &cells) const;

    char m_separator = ',';
    /// By the heading's letters in lower case, the first column that has it. Empty until a heading came.
    QHash<QString, qsizetype> m_columns;
    qsizetype m_columnCount = 0;
};

} // namespace cyclesight::console
