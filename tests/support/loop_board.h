#pragma once

#include "decoders/probe/frame_decoder.h"
#include "store/write/session_builder.h"
#include "support/scripted_board.h"

namespace cyclesight::test {

/// The real probe in a periodic loop, recorded into a session. A tick is a microsecond. Each round, `loop` takes 65 of
/// them: `read` 20, `filter` 40, and 5 of its own. Its budget is 500.
class LoopBoard {
public:
    /// What is different in one round. Times are in ticks.
    struct Round {
        std::uint64_t interrupt = 0;   ///< `can_irq` runs for so long, inside `filter`.
        std::uint64_t otherTask = 0;   ///< The task `logger` does, inside `read`.
        std::uint64_t filterExtra = 0; ///< `filter` takes so much longer.
        std::uint64_t ownExtra = 0;    ///< `loop` itself does.
        std::uint64_t flashWrite = 0;  ///< `flash_write` runs for so long after the loop.
        std::uint64_t unmeasured = 0;  ///< Code without a counter does.
    };

    explicit LoopBoard(std::uint64_t period = 1000, const std::filesystem::path &file = {});

    /// Runs a round and sleeps until the next is due. Returns when `loop` started.
    Seconds run(const Round &round);
    void runSteadily(int rounds);

    /// Hands what the link has carried to the builder. The wall clock keeps step with the board.
    void deliver();
    Session finish();

    ScriptedBoard &board() { return m_board; }
    SessionBuilder &builder() { return m_builder; }
    Seconds now() const { return std::chrono::microseconds(m_board.now()); }

    /// The wall clock at the boot: 2024-05-06 22:00:00 UTC.
    static constexpr std::chrono::seconds bootTime{1'715'032'800};

private:
    ScriptedBoard m_board{1'000'000};
    FrameDecoder m_decoder;
    SessionBuilder m_builder;
    std::uint64_t m_period;
    std::uint64_t m_rounds = 0;
};

} // namespace cyclesight::test
