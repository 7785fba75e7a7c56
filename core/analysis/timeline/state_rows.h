#pragma once

#include "analysis/scheduling/task_states.h"

#include <optional>

namespace cyclesight {

/// One state of a task, or a stretch in which it changed too often to tell the states apart.
struct StateBlock {
    TimeRange time;
    std::optional<TaskStateInterval> state; ///< Unset if there are several.
    double running = 0;                     ///< Shares of `time`. What they leave is not known.
    double ready = 0;
    double blocked = 0;
    bool estimated = false; ///< The shares come from the board's reports, whose times are not those of the block.
};

struct StateRows {
    std::map<CounterId, std::vector<StateBlock>> tasks; ///< In time order.
    std::vector<Wakeup> wakeups;                        ///< None if they are too many to tell apart.
};

/// The tasks' states for a picture of so many columns, at a cost that does not grow with the range.
StateRows makeStateRows(const Session &session, TimeRange range, int columns);

} // namespace cyclesight
