#pragma once

#include "decoders/console/parsed_items.h"

namespace cyclesight::console {

/// A row that a pattern has read.
struct PatternRow {
    std::variant<TaskFigures, PrintedStatistics> figures;

    QString &name()
    {
        return std::visit([](auto &row) -> QString & { return row.name; }, figures);
    }
    const QString &name() const
    {
        return std::visit([](const auto &row) -> const QString & { return row.name; }, figures);
    }
};

using PatternRows = std::vector<PatternRow>;

/// Cuts rows with no other line between them into tables. A name that comes again begins the next table, unless it
/// comes several times as often as most names do. Then several tasks or counters share it.
std::vector<PatternRows> splitIntoTables(PatternRows rows);

/// Makes the names of one table differ: "IDLE", "IDLE (2)". FreeRTOS lists tasks in a changing order, so those are
/// numbered from the most ticks down, which keeps each number's ticks rising from table to table.
void numberSharedNames(PatternRows &table);

} // namespace cyclesight::console
