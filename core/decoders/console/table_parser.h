#pragma once

#include "decoders/console/parsed_items.h"

namespace cyclesight::console {

/// Reads the tables that are printed for people: the box-drawn counter table with its banner, our probe's counter and
/// task tables, and the run-time table of FreeRTOS.
class TableParser {
public:
    void read(const QString &line, ParsedItems &found);

private:
    enum class Table : std::uint8_t { None, Box, OwnCounters, OwnTasks };

    bool readHeading(const QString &line, ParsedItems &found);

    Table m_table = Table::None;
};

} // namespace cyclesight::console
