#include "support/varied_session.h"

#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "support/loop_board.h"
#include "support/small_blocks.h"

#include <perf_rtos.h>

namespace cyclesight::test {
namespace {

void runVariedRound(LoopBoard &loop, std::uint64_t round)
{
    ScriptedBoard &board = loop.board();
    PERF_VALUE("speed", static_cast<double>(round) * 1.5 - 20);
    perf_heap_set(static_cast<std::uint32_t>(1000 + round * 8), 2000, 0);
    if (round % 8 == 0) {
        const std::string line = "round " + std::to_string(round) + "\n";
        PERF_Text(line.data(), line.size());
        PERF_LATENCY_START("wake");
        PERF_SEQUENCE_START("update");
        board.advance(30 + round);
        PERF_STAGE("erase");
        PERF_SEQUENCE_STOP();
        PERF_LATENCY_STOP("wake");
        board.switchToCore(1);
        board.span("radio", 15);
        board.switchToCore(0);
    }
    loop.run({.interrupt = round % 5 == 0 ? 12U : 0U,
              .otherTask = round % 7 == 0 ? 25U : 0U,
              .filterExtra = round % 30 == 9 ? 900 : round % 4});
    loop.deliver();
}

Session recordVariedBoard()
{
    LoopBoard loop(100'000);
    ScriptedBoard &board = loop.board();
    PERF_START("forever");
    PERF_Stop("never started");
    for (std::uint64_t round = 0; round < 50; ++round) {
        runVariedRound(loop, round);
        if (round == 40) {
            // This round's frames are lost.
            loop.run({});
            board.takeBytes();
        }
    }
    board.reboot();
    loop.runSteadily(3);
    board.takeBytes();
    for (std::uint64_t round = 0; round < 25; ++round) {
        runVariedRound(loop, round);
    }
    return loop.finish();
}

} // namespace

void writeVariedSession(const std::filesystem::path &file)
{
    const Session session = recordVariedBoard();
    setBookmark(session, {Seconds(2.5), "motor on"});
    attachFirmware(session, {.name = "motor.elf",
                             .sections = {{".text", 0x8000, 4096, true, false}, {".bss", 0x20000, 512, false, true}},
                             .symbols = {{"filter", {"filter"}, 0, 600, 600, "filter.c"}},
                             .units = {{"filter.c", "-O0"}}});
    copyInSmallBlocks(session, file, Seconds(1.6));
}

} // namespace cyclesight::test
