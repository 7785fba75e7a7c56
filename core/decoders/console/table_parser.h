#pragma once

#include "decoders/console/parsed_items.h"

namespace cyclesight::console {

/// Reads the counter tables that name their clock rate: the box-drawn one with its banner, and our probe's.
class TableParser {
public:
    /// True if the line was a row.
    bool read(const QString &line, ParsedItems &found);
    /// Whether a heading has come, and this line could be a row below it or its end.
    bool mayBeRow(std::string_view line) const;

private:
    enum class Table : std::uint8_t { None, Box, OwnCounters };

    bool readHeading(const QString &line, ParsedItems &found);

    Table m_table = Table::None;
};

} // namespace cyclesight::console
