#pragma once

#include "analysis/stats/table.h"

#include <optional>
#include <string>
#include <variant>
#include <vector>

/// Findings about an RTOS. They rest on the board's totals. Names of tasks and code are added where events arrived.
namespace cyclesight::finding {

/// Tasks that wait for each other's locks.
struct Deadlock {
    struct Wait {
        std::string task;
        std::string lock; ///< The next task holds it, or after the last the first.
    };
    std::vector<Wait> cycle;
    Seconds since{};
    Seconds lasted{};
};

/// A task was ready for long without running.
struct Starved {
    Figure<Cycles> longestWait;
    bool stillWaiting = false;
    int priority = 0;
    std::string busiest{}; ///< The task that ran most meanwhile, or empty.
    int busiestPriority = 0;
};

struct PriorityInversion {
    Figure<std::uint64_t> count;
    LongestTime longestWait;
    bool inherits = false; ///< The lock is a mutex.
    /// These are of the longest wait, and empty if it is not known or was no inversion.
    std::string waiter{};
    std::string holder{};
    std::string code{};
    std::vector<std::string> between{};
};

struct FullQueue {
    std::uint32_t capacity = 0;
    Figure<std::uint64_t> failed;
    Figure<std::uint64_t> waited;
};

struct LongHold {
    Figure<Cycles> longest;
    Figure<std::uint64_t> contended;
    Figure<std::uint64_t> takes;
    std::string holder{}; ///< These two may be empty.
    std::string code{};
};

struct ObjectsRefused {
    std::uint64_t count = 0;
};

} // namespace cyclesight::finding

namespace cyclesight {

struct KernelFinding {
    std::variant<finding::Deadlock, finding::Starved, finding::PriorityInversion, finding::FullQueue, finding::LongHold,
                 finding::ObjectsRefused>
        evidence;
    bool trouble = false;
    std::string name{};
    CounterId task = noCounter;
    std::optional<TimeRange> during{}; ///< Its middle is the moment to look at.
};

std::vector<KernelFinding> findKernelTrouble(const Session &session, const Table &table);

/// The longest that interrupts and other tasks can have kept the counter from running while it was ready to. Infinite
/// if the kernel does not tell. Unset if it runs in no task, and so is never blocked.
std::optional<Cycles> mostPreemptionOf(const Session &session, const Table &table, CounterId counter);

} // namespace cyclesight
