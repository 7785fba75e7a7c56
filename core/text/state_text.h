#pragma once

#include "analysis/scheduling/task_states.h"

#include <QString>

namespace cyclesight {

/// "ready", "blocked on cal_lock, held by logger".
QString stateIntervalText(const Session &session, const TaskStateInterval &state);
/// The name of the task or interrupt, or words for one that has none.
QString wakerText(const Session &session, const Wakeup &wakeup);

} // namespace cyclesight
