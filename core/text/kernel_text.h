#pragma once

#include "analysis/stats/table.h"
#include "text/figure_text.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace cyclesight {

/// Empty for `noObject`.
QString objectName(const Session &session, ObjectId object);
/// "cal_lock", "an item in samples", "a notification". `object` may be empty.
QString awaitedText(WaitReason reason, const QString &object);
/// "running", "ready", "in a delay", "blocked on cal_lock".
QString stateText(TaskPhase phase, WaitReason reason, const QString &object);
QString stateText(const Session &session, TaskPhase phase, WaitReason reason, ObjectId object);

/// "729 µs", or "≤ 729 µs".
QString longestText(const LongestTime &longest, const ClockRate &rate, TimeUnit unit = TimeUnit::Time);
/// "a", "a and b", "a, b and c".
QString namesText(QStringList names);
/// "once", "6 times".
QString timesText(const Figure<std::uint64_t> &count);

/// A table that the window, the report and `stats` all show. The first column holds the names.
struct FigureTable {
    struct Column {
        QString heading;
        QString purpose{};
        bool isText = false;
        bool isMinor = false; ///< The first to go where there is too little room.
    };
    struct Cell {
        QString text;
        std::optional<double> number{}; ///< To sort by.
        bool caution = false;
    };
    struct Row {
        std::uint64_t key = 0; ///< The same in every table of a session.
        CounterId counter = noCounter;
        std::vector<Cell> cells;
    };

    std::vector<Column> columns;
    std::vector<Row> rows;
};

/// Every task, the most urgent first. The states are empty without the kernel's events.
FigureTable taskStateTable(const Table &table, TimeUnit unit = TimeUnit::Time);
/// Those that were ever used.
FigureTable lockTable(const Table &table, TimeUnit unit = TimeUnit::Time);
FigureTable queueTable(const Table &table, TimeUnit unit = TimeUnit::Time);
/// The counters that start regularly.
FigureTable periodTable(const Table &table, TimeUnit unit = TimeUnit::Time);

bool hasTaskStates(const Table &table);

} // namespace cyclesight
