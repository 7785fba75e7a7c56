#pragma once

#include "model/ids.h"
#include "model/units.h"

#include <cstdint>

/// What an RTOS kernel tells of its tasks and objects. The wire and session files store the numbers of these enums.
namespace cyclesight {

/// An index into KernelState::objects.
enum class ObjectId : std::uint16_t {};

inline constexpr ObjectId noObject{0xFFFF};

enum class ObjectKind : std::uint8_t { Mutex = 0, Semaphore = 1, Queue = 2, EventGroup = 3 };

enum class TaskPhase : std::uint8_t { Ready = 0, Running = 1, Blocked = 2, Deleted = 3 };

/// What a blocked task waits for.
enum class WaitReason : std::uint8_t {
    Other = 0,
    Delay = 1,
    Take = 2,    ///< A mutex or semaphore.
    Send = 3,    ///< Room in a queue.
    Receive = 4, ///< An item in a queue.
    Notification = 5,
    Events = 6, ///< Bits of an event group.
    Suspended = 7,
};

enum class KernelEventKind : std::uint8_t {
    Woken = 0,            ///< `other` is the task or interrupt that ran, or none for the main loop.
    WokenByInterrupt = 1, ///< By one without markers, such as the kernel's tick.
    Taken = 2,            ///< The task now holds the lock `object`.
    Given = 3,            ///< The task has released it.
    Priority = 4,         ///< The task now runs at `priority`, which may be inherited.
    SendFailed = 5,       ///< The queue `object` was full. There is no task if an interrupt sent.
    LateStart = 6,        ///< `task` is a counter with a period, and its span began at `at`, `lateBy` after it was due.
    Blocked = 7,          ///< For `reason`, on `object` if that has one. `other` is the holder of a lock.
};

/// One step of a task's life. Like spans, some may be lost on a slow link.
/// A task is blocked from the end of the turn in which it had a Blocked event, until it is woken. If another task
/// suspends it, it is blocked from that event. At all other times between its turns it is ready.
struct KernelEvent {
    Seconds at{};
    KernelEventKind kind = KernelEventKind::Woken;
    CounterId task = noCounter;
    CounterId other = noCounter;
    ObjectId object = noObject;
    WaitReason reason = WaitReason::Other;
    std::uint16_t priority = 0;
    Cycles lateBy{};
    bool captured = false; ///< Sent with a spike. Such events may arrive before earlier ones.
    bool afterGap = false; ///< Events just before this one may be missing.

    bool operator==(const KernelEvent &) const = default;
};

} // namespace cyclesight
