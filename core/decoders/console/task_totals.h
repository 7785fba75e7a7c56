#pragma once

#include "decoders/console/parsed_items.h"
#include "model/records.h"

#include <QHash>
#include <QStringList>

#include <span>

namespace cyclesight::console {

bool isIdleTask(const QString &name);

/// Sums printed tables of tasks into reports that never fall. Their ticks are those of an unnamed clock. In each
/// report, `sum` is the task's ticks and `total` is all the ticks of that clock, which the printed shares imply. `net`
/// is the task's part of the session's time.
class TaskTotals {
public:
    struct Step {
        std::vector<std::optional<record::Report>> reports; ///< For each row; none if it has no ticks.
        bool sharesFitTicks = true;                         ///< If not, only the printed shares can be used.
        QStringList warnings;
    };

    /// `now` is the table's time in the session's ticks.
    Step add(std::span<const TaskFigures> table, record::Ticks now);

private:
    struct Task {
        record::Report sums;
        std::uint64_t printed = 0;
    };

    QHash<QString, Task> m_tasks;
    double m_printedClock = 0; ///< As the last table implied it.
    record::Ticks m_clock = 0; ///< The sum of its growth.
    record::Ticks m_time = 0;  ///< Of the last table, in the session's ticks.
};

} // namespace cyclesight::console
