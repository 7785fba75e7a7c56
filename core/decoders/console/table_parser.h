#pragma once

#include "decoders/console/printed.h"

namespace cyclesight::console {

/// Reads the tables that are printed for people: the box-drawn counter table with its banner, our probe's counter and
/// task tables, and the run-time table of FreeRTOS.
class TableParser {
public:
    void read(const QString &line, Prints &found);

private:
    enum class Table : std::uint8_t { None, Box, OwnCounters, OwnTasks };

    bool readHeading(const QString &line, Prints &found);

    Table m_table = Table::None;
};

} // namespace cyclesight::console
