#include "support/loop_board.h"

#include <perf_rtos.h>

namespace cyclesight::test {

LoopBoard::LoopBoard(std::uint64_t period, const std::filesystem::path &file)
    : m_builder(file, "loop board"), m_period(period)
{
    PERF_SetBudget("loop", 500);
    m_board.poll();
    deliver();
}

Seconds LoopBoard::run(const Round &round)
{
    const Seconds start = now();
    const std::uint64_t due = m_board.now() + m_period;
    PERF_START("loop");
    m_board.advance(3);

    PERF_START("read");
    m_board.advance(10);
    if (round.otherTask != 0) {
        const perf_task logger = perf_task_create("logger", false);
        perf_task_switch(logger);
        m_board.advance(round.otherTask);
        perf_task_switch(0);
        perf_task_delete(logger);
    }
    m_board.advance(10);
    PERF_STOP("read");

    PERF_START("filter");
    m_board.advance(20);
    if (round.interrupt != 0) {
        PERF_ISR_ENTER("can_irq");
        m_board.advance(round.interrupt);
        PERF_ISR_EXIT();
    }
    m_board.advance(20 + round.filterExtra);
    PERF_STOP("filter");

    m_board.advance(2 + round.ownExtra);
    PERF_STOP("loop");
    if (round.flashWrite != 0) {
        m_board.span("flash_write", round.flashWrite);
    }
    m_board.advance(round.unmeasured);

    constexpr std::uint64_t polls = 4;
    for (std::uint64_t left = polls; left > 0; --left) {
        m_board.advance((due - std::min(due, m_board.now())) / left);
        m_board.poll();
    }
    if (++m_rounds % 64 == 0) {
        deliver();
    }
    return start;
}

void LoopBoard::runSteadily(int rounds)
{
    for (int round = 0; round < rounds; ++round) {
        run({});
    }
}

void LoopBoard::deliver()
{
    Records records;
    m_decoder.feed(m_board.takeBytes(), records);
    m_builder.add(records, SessionBuilder::WallTime(bootTime + std::chrono::microseconds(m_board.now())));
}

Session LoopBoard::finish()
{
    m_board.flush();
    deliver();
    return m_builder.finish();
}

} // namespace cyclesight::test
