#pragma once

#include "analysis/scheduling/runners.h"

#include <optional>
#include <vector>

namespace cyclesight {

/// One blocked task.
struct WaitLink {
    CounterId task = noCounter;
    WaitReason reason = WaitReason::Other;
    ObjectId object = noObject;
    /// The holder of the lock, or else the task or interrupt that ended the wait, if either is known.
    CounterId other = noCounter;
    bool otherHeldIt = false;

    auto operator<=>(const WaitLink &) const = default;
};

/// A task waited for a lock whose holder has a lower priority of its own.
struct Inversion {
    CounterId waiter = noCounter;
    CounterId holder = noCounter;
    int waiterPriority = 0;
    int holderPriority = 0;
};

/// Why a task was blocked, followed from task to task.
struct Holdup {
    /// The task's own wait first. Each later link is of the `other` before it, which was blocked for most of the time.
    std::vector<WaitLink> chain;
    Cycles time;   ///< Of the first wait.
    Cycles excess; ///< By how much the task was blocked longer than in the range that it was compared with.
    CounterId code = noCounter; ///< What the last `other` ran for most of its running time.
    /// The tasks that ran while the last holder was ready to go on, the longest first.
    std::vector<Runner> between;
    std::optional<Inversion> inversion;

    /// The counter or task at the end of the chain. It is `noCounter` if the task waited for nobody.
    CounterId culprit() const;
};

/// The task's wait that took the most of `range`, beyond what the same wait took of `usual`. Unset if none took more,
/// or the kernel's events did not arrive. It reads every span of both ranges.
std::optional<Holdup> findHoldup(const Session &session, CounterId task, TimeRange range,
                                 std::optional<TimeRange> usual = std::nullopt);

} // namespace cyclesight
