#pragma once

#include "store/read/session.h"

#include <map>
#include <vector>

namespace cyclesight {

/// A stretch of time that one task spent in one state.
struct TaskStateInterval {
    TimeRange time;
    TaskPhase phase = TaskPhase::Ready;
    WaitReason reason = WaitReason::Other; ///< These three are for a blocked task.
    ObjectId object = noObject;
    CounterId holder = noCounter; ///< Of the lock, when the wait began.

    bool operator==(const TaskStateInterval &) const = default;
};

struct Wakeup {
    Seconds at{};
    CounterId woken = noCounter;
    CounterId waker = noCounter; ///< A task or a marked interrupt. None for the main loop and other interrupts.
    bool byUnmarkedInterrupt = false;

    bool operator==(const Wakeup &) const = default;
};

struct TaskStates {
    /// Those that touch the range, in time order. Time whose state is unknown has no interval: turns or events were
    /// lost, or the firmware sends no kernel events. An interval may reach beyond the range.
    std::map<CounterId, std::vector<TaskStateInterval>> tasks;
    std::vector<Wakeup> wakeups;     ///< In the range, in time order.
    std::vector<KernelEvent> events; ///< In time order, from somewhat before the range to somewhat after it.
};

/// What each task did, from its turns on the core and the kernel's events. It reads every span of the range, and a
/// block or two on each side, so the range must be short.
TaskStates taskStatesIn(const Session &session, TimeRange range);

} // namespace cyclesight
