#include "support/rtos_board.h"

#include "store/write/session_builder.h"
#include "support/received.h"

#include <algorithm>

namespace cyclesight::test {

RtosBoard::RtosBoard(const Options &options) : m_options(options)
{
    if (options.markers) {
        PERF_SetBudget(options.latency ? "response" : "step", 500);
    }
    if (options.setsPeriod) {
        PERF_SetPeriod("step", 2000, 100);
    }
    perf_task_switch(control);
    blockAndRun(PERF_WAIT_NOTIFICATION, 0, comms);
    blockAndRun(PERF_WAIT_DELAY, 0, logger);
    blockAndRun(PERF_WAIT_DELAY, 0, idle);
}

perf_task RtosBoard::makeTask(const char *name, unsigned priority) const
{
    const perf_task task = perf_task_create(name, priority == 0);
    perf_task_set_stack_free(task, 300);
    if (m_options.describes) {
        perf_task_describe(task, priority, 1024);
    }
    return task;
}

void RtosBoard::wakeAndRun(perf_task task)
{
    if (m_options.describes) {
        perf_task_wake(task);
    }
    perf_task_switch(task);
}

void RtosBoard::blockAndRun(perf_wait reason, perf_object object, perf_task next)
{
    if (m_options.describes) {
        perf_task_block(reason, object);
    }
    perf_task_switch(next);
}

void RtosBoard::run(const Round &round)
{
    const auto timeUntil = [this](std::uint64_t moment) { return moment - std::min(moment, m_board.now()); };
    m_board.idle(timeUntil(m_due - 100));
    if (round.before) {
        round.before();
    }
    m_board.advance(timeUntil(m_due));
    m_due = m_board.now() + 2000;
    if (m_options.latency) {
        PERF_LATENCY_START("response");
    }
    wakeAndRun(control);
    if (m_options.markers) {
        PERF_START("step");
    }
    m_board.advance(40);
    if (round.inStep) {
        round.inStep();
    }
    perf_lock_take(m_options.describes ? calibration : 0);
    m_board.advance(50);
    perf_lock_give(m_options.describes ? calibration : 0, false);
    if (m_options.markers) {
        PERF_STOP("step");
    }
    if (m_options.latency) {
        PERF_LATENCY_STOP("response");
    }
    m_board.advance(10);
    if (m_options.describes) {
        perf_task_block(PERF_WAIT_NOTIFICATION, 0);
    }
    if (round.after) {
        round.after();
    }
    perf_task_switch(idle);
}

void RtosBoard::runSteadily(int rounds)
{
    for (int round = 0; round < rounds; ++round) {
        run({});
    }
}

RtosBoard::Round RtosBoard::lockedRound(std::function<void()> whileHeld)
{
    const perf_object lock = m_options.describes ? calibration : 0;
    return {[this, lock] {
                wakeAndRun(logger);
                perf_lock_take(lock);
                if (m_options.markers) {
                    PERF_START("crc");
                }
            },
            [this, lock, whileHeld = std::move(whileHeld)] {
                blockAndRun(PERF_WAIT_TAKE, lock, logger);
                whileHeld();
                if (m_options.markers) {
                    PERF_STOP("crc");
                }
                perf_lock_give(lock, false);
                wakeAndRun(control);
            },
            [this] {
                perf_task_switch(logger);
                blockAndRun(PERF_WAIT_DELAY, 0, idle);
            }};
}

RtosBoard::Round RtosBoard::inversion(std::uint64_t ticks, std::uint64_t between)
{
    return lockedRound([this, ticks, between] {
        m_board.advance(ticks);
        if (between != 0) {
            preempt(logger, between);
        }
    });
}

void RtosBoard::preempt(perf_task from, std::uint64_t ticks)
{
    wakeAndRun(comms);
    if (m_options.markers) {
        m_board.span("aes", ticks);
    } else {
        m_board.advance(ticks);
    }
    blockAndRun(PERF_WAIT_DELAY, 0, from);
}

std::vector<std::uint8_t> RtosBoard::bytes()
{
    m_board.flush();
    std::ranges::copy(m_board.takeBytes(), std::back_inserter(m_bytes));
    return m_bytes;
}

Session RtosBoard::finish(const std::filesystem::path &file)
{
    SessionBuilder builder(file, "rtos");
    builder.add(Received(bytes()).records(), std::nullopt);
    return builder.finish();
}

} // namespace cyclesight::test
