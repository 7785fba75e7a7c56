#pragma once

#include "decoders/console/parsed_items.h"

#include <array>

namespace cyclesight::console {

/// Reads stage tables in any layout: a row is a name followed by two times, whose units stand with them or in the
/// heading, and the heading tells which of the two is the stage's own.
class StageParser {
public:
    /// True if the line was a row.
    bool read(const QString &line, ParsedItems &found);
    bool isInside() const { return m_run.has_value(); }
    /// Ends the table that is being read. Rows that come later still count, as part of a run of their own.
    void finish(ParsedItems &found);

private:
    void readHeading(const QString &line);

    std::optional<StageRun> m_run;
    std::array<QString, 2> m_headingUnits;
    bool m_deltaFirst = false;
    int m_otherLines = 0; ///< Since the title or the last row.
};

} // namespace cyclesight::console
