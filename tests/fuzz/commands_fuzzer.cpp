// The real probe on two cores, fed through its return wire while it measures.
#include "decoders/probe/command.h"
#include "fuzz/open_frames.h"
#include "support/received.h"
#include "support/scripted_board.h"

namespace cyclesight::fuzz {
namespace {

constexpr record::Key pidKey{0};
constexpr std::uint64_t pidTicks = 100;

void measureOnBothCores(test::ScriptedBoard &board)
{
    for (const unsigned core : {2, 0}) {
        board.switchToCore(core);
        board.span("pid", pidTicks);
        // Commands also arrive while a span is open.
        PERF_Start("loop");
        PERF_ISR_ENTER("tick");
        board.advance(10);
        PERF_ISR_EXIT();
        board.poll();
        PERF_Stop("loop");
    }
}

void deliverCommand(test::ScriptedBoard &board, const Input &bytes)
{
    board.send(bytes);
    do {
        measureOnBothCores(board);
    } while (board.unreadBytes() != 0);
}

} // namespace

std::vector<Input> seeds()
{
    std::vector<Input> inputs;
    Input all;
    for (const Input &frame : {command::setEnabled(0, record::Key{1}, false), command::reset(0, std::nullopt),
                               command::reset(2, pidKey), command::setBudget(2, pidKey, 50)}) {
        inputs.push_back(frame);
        all.insert(all.end(), frame.begin(), frame.end());
    }
    inputs.push_back(openFrames(all));
    return inputs;
}

void tryInput(std::span<const std::uint8_t> input)
{
    constexpr std::uint32_t lastBudget = 4321;
    test::ScriptedBoard board;
    measureOnBothCores(board);
    for (const Input &piece : sealFrames(input)) {
        deliverCommand(board, piece);
    }
    deliverCommand(board, command::setBudget(0, pidKey, lastBudget));
    board.flush();

    const test::Received received(board.takeBytes());
    const record::Report pid = received.report("pid", 0);
    require(received.all<record::Damage>().empty(), "the probe's frames stay sound");
    require(pid.budget == lastBudget, "a sound command is obeyed after any bytes");
    require(pid.calls != 0 && pid.sum == pid.calls * pidTicks && pid.min == pidTicks && pid.max == pidTicks,
            "no command falsifies a figure");
}

} // namespace cyclesight::fuzz
