#include "firmware_probe/probe_cost.h"

#include "firmware_probe/unicorn_board.h"
#include "support/received.h"

#include <random>

namespace cyclesight::test {
namespace {

constexpr int runs = 1000;
constexpr int warmingRuns = 2;
constexpr int spansInRun = 16;

std::uint64_t instructionsOf(UnicornBoard &board, const std::string &function, std::uint32_t argument = 0)
{
    const std::uint64_t before = board.instructions;
    board.call(function, argument);
    return board.instructions - before;
}

SpanCost runSpans(const std::string &firmware, int counters)
{
    UnicornBoard board(firmware);
    std::mt19937 random(1);
    board.timeToSpend = [&random] { return 1000 + random() % 19001; };
    board.call("boot");
    SpanCost cost;
    for (int run = 0; run < runs; ++run) {
        const char *const spans = counters == 1  ? "spans_of_one"
                                  : run % 2 == 0 ? "spans_of_first_half"
                                                 : "spans_of_second_half";
        const std::uint64_t instructions = instructionsOf(board, spans);
        // A site's first call looks its name up.
        cost.instructions += run < warmingRuns ? 0 : static_cast<double>(instructions);
        for (int poll = 0; poll < 3; ++poll) {
            const std::uint64_t polling = instructionsOf(board, "poll");
            cost.pollInstructions += static_cast<double>(polling) / (runs * spansInRun);
            cost.worstPoll = std::max(cost.worstPoll, polling);
        }
    }
    while (board.call("flush") == 0) {
    }
    cost.instructions /= (runs - warmingRuns) * spansInRun;
    cost.longestMasked = board.longestMasked;
    cost.wireBytes = static_cast<double>(board.link.size()) / (runs * spansInRun);
    cost.spansLost = runs * spansInRun - Received(board.link).all<record::Span>().size();
    return cost;
}

} // namespace

SpanCost measureSpans(const std::string &firmware, int counters)
{
    SpanCost cost = runSpans(firmware, counters);
    cost.instructions -= runSpans("cost_without_probe", counters).instructions;
    return cost;
}

RareCost measureRarePaths()
{
    UnicornBoard board("puppet");
    board.call("boot");
    RareCost cost;
    // The last turn counts, when every name is known.
    for (int turn = 0; turn < 2; ++turn) {
        cost.interruptedSpan = instructionsOf(board, "start", 1);
        cost.interrupt = instructionsOf(board, "enter") + instructionsOf(board, "leave");
        cost.interruptedSpan += instructionsOf(board, "stop", 1);
        board.call("perf_task_switch", 1);
        cost.taskSwitch = instructionsOf(board, "perf_task_switch", 2);
    }
    board.call("set_budget", 1);
    for (int turn = 0; turn < 40; ++turn) {
        cost.missedBudget = instructionsOf(board, "start");
        cost.missedBudget += instructionsOf(board, "stop");
    }
    cost.longestMasked = board.longestMasked;
    return cost;
}

std::size_t flashBytes(const std::string &firmware)
{
    return UnicornBoard(firmware).flash().size() - UnicornBoard("size_without_probe").flash().size();
}

std::size_t ramBytes()
{
    return UnicornBoard("size").ramBytes() - UnicornBoard("size_without_probe").ramBytes();
}

std::size_t ramBytesACounter()
{
    return (UnicornBoard("size_64_counters").ramBytes() - UnicornBoard("size").ramBytes()) / 32;
}

} // namespace cyclesight::test
