#pragma once

#include "decoders/probe/frame_decoder.h"
#include "store/write/session_builder.h"
#include "support/scripted_board.h"

namespace cyclesight::test {

/// The real probe, and a host that listens to it by a clock of its own. A tick is a microsecond.
struct ListenedBoard {
    ScriptedBoard board{1'000'000};
    FrameDecoder decoder;
    SessionBuilder builder{{}, "board"};
    double hostSecondsPerTick = 1e-6;
    Seconds hostOffset{1'700'000'000};

    SessionBuilder::WallTime wallTime() const
    {
        const Seconds now = hostOffset + Seconds(static_cast<double>(board.now()) * hostSecondsPerTick);
        return SessionBuilder::WallTime(duration_cast<SessionBuilder::WallTime::duration>(now));
    }

    /// Hands the host what the link has carried, up to so many bytes. The rest is lost.
    void deliver(std::size_t maxBytes = SIZE_MAX)
    {
        std::vector<std::uint8_t> bytes = board.takeBytes();
        bytes.resize(std::min(bytes.size(), maxBytes));
        Records records;
        decoder.feed(bytes, records);
        builder.add(records, wallTime());
        builder.noteListening(wallTime());
    }

    void idle(std::uint64_t ticks)
    {
        board.idle(ticks);
        deliver();
    }

    /// One call per millisecond.
    void run(const std::string &name, int calls, std::uint64_t ticks)
    {
        for (int call = 0; call < calls; ++call) {
            board.span(name, ticks);
            idle(1000 - ticks % 1000);
        }
    }

    void staySilent(int seconds)
    {
        for (int step = 0; step < 10 * seconds; ++step) {
            board.advance(100'000);
            deliver();
        }
    }

    void reboot()
    {
        hostOffset += Seconds(static_cast<double>(board.now()) * hostSecondsPerTick);
        board.reboot();
    }
};

} // namespace cyclesight::test
