#pragma once

#include "decoders/console/parsed_items.h"

#include <QHash>

namespace cyclesight::console {

/// Reads `performance_report`. What firmware prints is often not JSON: names are not escaped, commas trail, and
/// newlib-nano leaves numbers out. So this goes by keys and braces, in any layout, and skips other lines in between.
class JsonReportParser {
public:
    void read(const QString &line, ParsedItems &found);
    /// The text has ended.
    void finish(ParsedItems &found);
    bool isInside() const { return m_inReport; }

private:
    void endCounter();
    void endReport(ParsedItems &found);

    bool m_inReport = false;
    int m_depth = 0;
    QHash<QString, QString> m_fields;
    ParsedItems m_rows; ///< They wait for the report's end, since its clock rate may come last.
    std::optional<PrintedClockRate> m_rate;
};

} // namespace cyclesight::console
