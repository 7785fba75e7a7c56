#pragma once

#include "analysis/scheduling/holdup.h"

#include <functional>

/// Finds when the board's longest times happened. Each costs a binary search among the reports.
namespace cyclesight {

/// The time between the two reports in which a total, which never falls, reached its value at the end of the range.
TimeRange whenReached(const Session &session, TimeRange range, const std::function<double(const KernelState &)> &total);

struct LockWait {
    TimeRange time;
    Holdup holdup;
};

/// Unset if its events did not arrive.
std::optional<LockWait> longestWaitFor(const Session &session, ObjectId lock, TimeRange range);

struct LockHold {
    TimeRange time;
    CounterId holder = noCounter;
    CounterId code = noCounter; ///< What the holder ran for most of its running time.
};

/// Unset if its events did not arrive.
std::optional<LockHold> longestHoldOf(const Session &session, ObjectId lock, TimeRange range);

} // namespace cyclesight
