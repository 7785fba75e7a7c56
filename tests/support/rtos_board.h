#pragma once

#include "store/read/session.h"
#include "support/scripted_board.h"

#include <perf_rtos.h>

namespace cyclesight::test {

/// The real probe under a scripted kernel. A tick is a microsecond. Every 2000 of them, an interrupt wakes the task
/// `control`, whose `step` takes 90: for the last 50 it holds `cal_lock`. The other tasks sleep unless a test runs
/// them.
class RtosBoard {
public:
    struct Options {
        bool markers = true;
        bool latency = false;    ///< `response` lasts from the interrupt to the end of `step`.
        bool describes = true;   ///< Without it, tasks only switch, as with a probe that has no kernel events.
        bool setsPeriod = false; ///< With a tolerance of 100.
    };

    /// What is different in one round.
    struct Round {
        std::function<void()> before{}; ///< Starts in the idle task, 100 ticks before `control` is due.
        std::function<void()> inStep{}; ///< Starts and ends in `control`, just before it takes the lock.
        std::function<void()> after{};  ///< Starts when `control` has blocked, and before the switch to the idle task.
    };

    RtosBoard() : RtosBoard(Options{}) {}
    explicit RtosBoard(const Options &options);

    void run(const Round &round);
    void runSteadily(int rounds);
    /// `logger` holds `cal_lock` inside `crc`, and `control` waits for it. `whileHeld` starts and ends in `logger`.
    Round lockedRound(std::function<void()> whileHeld);
    /// In that wait, `logger` works for `ticks`, and then `comms` for `between`.
    Round inversion(std::uint64_t ticks, std::uint64_t between = 0);
    /// `comms` takes the core from `from`, and runs `aes` for so long.
    void preempt(perf_task from, std::uint64_t ticks);

    void wakeAndRun(perf_task task);
    void blockAndRun(perf_wait reason, perf_object object, perf_task next);

    ScriptedBoard &board() { return m_board; }
    /// Flushes. Each call gives all bytes since the boot.
    std::vector<std::uint8_t> bytes();
    Session finish(const std::filesystem::path &file = {});

private:
    perf_task makeTask(const char *name, unsigned priority) const;

    ScriptedBoard m_board{1'000'000};
    Options m_options;
    std::uint64_t m_due = 2000;
    std::vector<std::uint8_t> m_bytes;

public:
    const perf_task control = makeTask("control", 5);
    const perf_task comms = makeTask("comms", 3);
    const perf_task logger = makeTask("logger", 1);
    const perf_task idle = makeTask("idle", 0);
    const perf_object calibration = perf_object_name(perf_object_create(PERF_MUTEX, 1), "cal_lock");
    const perf_object bus = perf_object_name(perf_object_create(PERF_MUTEX, 1), "bus");
    const perf_object samples = perf_object_name(perf_object_create(PERF_QUEUE, 4), "samples");
};

} // namespace cyclesight::test
