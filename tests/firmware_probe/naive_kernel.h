#pragma once

#include "firmware_probe/emulated/kernel_calls.h"
#include "model/kernel.h"

#include <array>
#include <functional>
#include <random>
#include <vector>

namespace cyclesight::test {

/// A kernel that makes random steps, and tells the probe of each. It finds the true figures in the plainest way:
/// whenever time passes, it adds that time to every task and lock. Tasks and objects are named by their numbers,
/// from 1.
class NaiveKernel {
public:
    static constexpr unsigned idleTask = 1;
    static constexpr unsigned taskCount = 6;
    /// Objects 1 and 2 are mutexes.
    static constexpr unsigned semaphore = 3;
    static constexpr unsigned queue = 4;
    static constexpr unsigned queueLength = 3;
    static constexpr unsigned interrupt = 99; ///< As the waker in an event.

    struct Task {
        bool blocked = false;
        WaitReason reason = WaitReason::Other;
        unsigned object = 0;
        unsigned awaited = 0;
        unsigned priority = 0;
        bool working = false;
        std::uint64_t inheritances = 0;
        std::uint64_t readyFor = 0;
        std::uint64_t awaitedFor = 0;
        std::uint64_t readyTicks = 0;
        std::uint64_t readyMax = 0;
        std::uint64_t blockedTicks = 0;
        std::uint64_t workedFor = 0;
    };
    struct Object {
        unsigned holder = 0;
        unsigned fill = 0;
        unsigned peak = 0;
        std::uint64_t uses = 0;
        std::uint64_t contended = 0;
        std::uint64_t failures = 0;
        std::uint64_t inversions = 0;
        std::uint64_t heldFor = 0;
        std::uint64_t holdMax = 0;
        std::uint64_t waitMax = 0;
    };
    struct Event {
        std::uint64_t at = 0;
        KernelEventKind kind = KernelEventKind::Woken;
        unsigned task = 0;
        unsigned other = 0;
        unsigned object = 0;
        unsigned detail = 0; ///< The reason or the priority.

        auto operator<=>(const Event &) const = default;
    };

    /// `makeCall` takes what make_kernel_call does, and `advance` moves the probe's clock.
    NaiveKernel(unsigned seed, std::function<void(std::uint32_t)> makeCall, std::function<void(std::uint64_t)> advance);

    void step();

    static unsigned basePriority(unsigned task) { return task - 1; }

    std::array<Task, 1 + taskCount> tasks{};
    std::array<Object, 1 + queue> objects{};
    std::vector<Event> events;
    unsigned running = idleTask;
    std::uint64_t netWork = 0; ///< Of the spans of "work" that have ended.

private:
    unsigned below(unsigned limit) { return static_cast<unsigned>(m_random() % limit); }
    void call(kernel_call what, unsigned first = 0, unsigned second = 0);
    void pass(std::uint64_t ticks);
    void switchTasks();
    void block(WaitReason reason, unsigned object);
    void wake(unsigned task);
    void wakeOneOn(unsigned object, WaitReason reason);
    void setPriority(unsigned task, unsigned priority);
    void tryToUse(unsigned number);
    void give(unsigned mutex);
    void runInterrupt();
    void runTask();

    std::mt19937 m_random;
    std::function<void(std::uint32_t)> m_call;
    std::function<void(std::uint64_t)> m_advance;
    std::uint64_t m_now = 0;
    bool m_inInterrupt = false;
};

} // namespace cyclesight::test
