// The wire, through the decoder into a session and its figures.
#include "capture/recorder.h"
#include "fuzz/open_frames.h"
#include "fuzz/reading.h"
#include "support/scripted_board.h"

#include <array>
#include <perf_rtos.h>

namespace cyclesight::fuzz {
namespace {

void runNestedLoop(test::ScriptedBoard &board)
{
    PERF_SetBudget("loop", 150);
    for (const int extra : {0, 200}) {
        PERF_START("loop");
        board.span("fir", 50 + extra);
        PERF_ISR_ENTER("uart");
        board.advance(20);
        PERF_ISR_EXIT();
        PERF_STOP("loop");
        board.idle(300'000);
    }
}

void runTasks(test::ScriptedBoard &board)
{
    const perf_task worker = perf_task_create("worker", false);
    const perf_task idle = perf_task_create("idle", true);
    perf_task_set_stack_free(worker, 96);
    perf_heap_set(100, 200, 1);
    perf_task_switch(worker);
    board.span("job", 70);
    PERF_START("wait");
    perf_task_switch(idle);
    board.idle(600'000);
}

void runEvents(test::ScriptedBoard &board)
{
    PERF_SEQUENCE_START("boot");
    PERF_LATENCY_START("wake");
    board.advance(30);
    PERF_STAGE("clocks");
    PERF_LATENCY_STOP("wake");
    PERF_SEQUENCE_STOP();
    PERF_VALUE("speed", 1.5F);
    PERF_VALUE("depth", -3);
    PERF_LOG("speed %d", 7);
    PERF_Text("ready\n", 6);
    PERF_STOP("never started");
}

void runSampler(test::ScriptedBoard &board)
{
    // The probe reads the instruction at the PC.
    static const std::uint32_t instruction = 0;
    const auto pc = reinterpret_cast<std::uintptr_t>(&instruction);
    std::array<std::uintptr_t, 8> stack{0, 0x1235, 7, 0, 0x0800'1001};
    stack[2] = reinterpret_cast<std::uintptr_t>(&stack[6]);
    PERF_START("fir");
    for (const unsigned exception : {0, 0, 0, 17}) {
        board.advance(500);
        const perf_interrupted code{pc, 0x1101, stack[2], stack.data(), stack.data() + stack.size(), exception};
        perf_sample(&code);
    }
    PERF_STOP("fir");
}

void runLocks(test::ScriptedBoard &board)
{
    const perf_task high = perf_task_create("high", false);
    const perf_task low = perf_task_create("low", false);
    perf_task_describe(high, 5, 512);
    const perf_object lock = perf_object_name(perf_object_create(PERF_MUTEX, 1), "bus");
    PERF_SetBudget("step", 100);
    PERF_SetPeriod("step", 1000, 10);
    perf_task_switch(low);
    perf_lock_take(lock);
    perf_task_switch(high);
    PERF_START("step");
    perf_task_block(PERF_WAIT_TAKE, lock);
    perf_task_switch(low);
    board.span("crc", 700);
    perf_lock_give(lock, false);
    perf_task_wake(high);
    perf_task_switch(high);
    perf_lock_take(lock);
    PERF_STOP("step");
}

void runTwoCoresAndReboot(test::ScriptedBoard &board)
{
    board.span("pid", 40);
    board.switchToCore(1);
    board.span("pid", 60);
    board.flush();
    board.reboot(48'000'000);
    board.span("pid", 80);
}

} // namespace

std::vector<Input> seeds()
{
    std::vector<Input> inputs;
    for (const auto firmware : {runNestedLoop, runTasks, runEvents, runSampler, runLocks, runTwoCoresAndReboot}) {
        test::ScriptedBoard board(1'000'000);
        firmware(board);
        board.flush();
        inputs.push_back(board.takeBytes());
        inputs.push_back(openFrames(inputs.back()));
    }
    return inputs;
}

void tryInput(std::span<const std::uint8_t> input)
{
    const bool live = input.size() % 2 != 0;
    // The other formats have their own fuzzers, and may refuse an input. A live input is never taken for a trace, and
    // one that starts with a line break never for a gmon.out file.
    Recorder recorder({.live = true}, "fuzzer");
    recorder.feed("\n");
    SessionBuilder::WallTime now{std::chrono::hours(500'000)};
    for (const Input &piece : sealFrames(input)) {
        now += std::chrono::milliseconds(piece.size() * 10);
        // Two separators in a row pull the plug.
        if (live && piece.empty()) {
            recorder.markLinkLost();
        }
        for (const QByteArray &bytes : piecesOf(piece)) {
            recorder.feed(viewOf(bytes), live ? std::optional(now) : std::nullopt);
        }
    }
    examine(recorder.finish());
}

} // namespace cyclesight::fuzz
