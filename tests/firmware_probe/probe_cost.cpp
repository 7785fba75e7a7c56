#include "firmware_probe/probe_cost.h"

#include "firmware_probe/unicorn_board.h"
#include "support/received.h"

#include <algorithm>
#include <random>

namespace cyclesight::test {
namespace {

constexpr int warmingRuns = 2;
constexpr int spansInRun = 16;

std::string firmwareOf(const std::string &build)
{
    return "cost_" + build;
}

std::string firmwareWithoutProbe(const std::string &build)
{
    return "cost_" + build.substr(0, 2) + "_without_probe";
}

const char *functionFor(CostEvent event, int run)
{
    switch (event) {
    case CostEvent::Span:
        return run % 2 == 0 ? "spans_of_first_half" : "spans_of_second_half";
    case CostEvent::Scope:
        return "scopes";
    case CostEvent::Function:
        return "functions";
    case CostEvent::Interrupt:
        return "interrupts";
    case CostEvent::InterruptedSpan:
        return "eight_interrupted_spans";
    case CostEvent::TaskSwitch:
    case CostEvent::TaskSwitchWithStates:
        return "switches";
    case CostEvent::KernelTaskSwitch:
        return "kernel_switches";
    default:
        return "spans_of_one";
    }
}

std::uint64_t instructionsOf(UnicornBoard &board, const std::string &function, std::uint32_t argument = 0)
{
    const std::uint64_t before = board.instructions;
    board.call(function, argument);
    return board.instructions - before;
}

/// Notes the worst poll and its stack, and returns the instructions of all.
double pollThreeTimes(UnicornBoard &board, EventCost &cost)
{
    double instructions = 0;
    for (int poll = 0; poll < 3; ++poll) {
        board.deepestStack = 0;
        const std::uint64_t polling = instructionsOf(board, "poll");
        instructions += static_cast<double>(polling);
        cost.worstPoll = std::max(cost.worstPoll, polling);
        cost.pollStack = std::max(cost.pollStack, board.deepestStack);
    }
    return instructions;
}

EventCost runEvents(const std::string &firmware, CostEvent event, int runs)
{
    UnicornBoard board(firmware);
    std::mt19937 random(1);
    board.timeToSpend = [&random] { return 1000 + random() % 19001; };
    board.call("boot");
    const bool switches = event == CostEvent::TaskSwitch || event == CostEvent::KernelTaskSwitch ||
                          event == CostEvent::TaskSwitchWithStates;
    if (switches) {
        board.call("create_tasks");
    } else if (event == CostEvent::MissedBudget) {
        board.call("set_budget", 1);
    } else if (event == CostEvent::SpanWithPeriod) {
        board.call("set_period", 30'000);
    }
    if (event == CostEvent::TaskSwitchWithStates && !firmware.ends_with("without_probe")) {
        board.call("describe_tasks");
    }
    // The last turn of a task has not ended.
    const int spans = runs * spansInRun - (switches ? 1 : 0);
    const int eventsInRun = event == CostEvent::InterruptedSpan ? spansInRun / 2 : spansInRun;
    EventCost cost;
    for (int run = 0; run < runs; ++run) {
        const std::uint64_t instructions = instructionsOf(board, functionFor(event, run));
        // A site's first call looks its name up.
        cost.instructions += run < warmingRuns ? 0 : static_cast<double>(instructions);
        cost.pollInstructions += pollThreeTimes(board, cost) / spans;
    }
    while (board.call("flush") == 0) {
    }
    cost.instructions /= (runs - warmingRuns) * eventsInRun;
    cost.longestMasked = board.longestMasked;
    cost.wireBytes = static_cast<double>(board.link.size()) / spans;
    cost.spansLost = spans - Received(board.link).all<record::Span>().size();
    return cost;
}

std::uint32_t deepestStackOfSpans(const std::string &firmware)
{
    UnicornBoard board(firmware);
    std::uint64_t ticks = 100;
    board.timeToSpend = [&ticks] { return ticks; };
    board.call("boot");
    std::uint32_t deepest = 0;
    for (int turn = 0; turn < 20; ++turn) {
        if (turn == 10) {
            board.call("set_budget", 1000);
            ticks = 5000;
        }
        board.deepestStack = 0;
        board.call("one_span");
        board.call("one_scope");
        deepest = std::max(deepest, board.deepestStack);
    }
    return deepest;
}

} // namespace

EventCost measureEvents(const std::string &build, CostEvent event)
{
    constexpr int runsWithoutProbe = 4;
    const int runs = event == CostEvent::Span || event == CostEvent::SpanOfOneCounter ? 1000 : 400;
    const EventCost without = runEvents(firmwareWithoutProbe(build), event, runsWithoutProbe);
    EventCost cost = runEvents(firmwareOf(build), event, runs);
    cost.instructions -= without.instructions;
    cost.pollStack -= without.pollStack;
    return cost;
}

KernelCosts measureKernelEvents(const std::string &build)
{
    constexpr int runs = 1000;
    const std::vector<std::pair<std::string, std::uint32_t>> loop{
        {"switch_to", 1},      {"take_mutex", 0}, {"wake", 5},         {"switch_to", 5},
        {"block_on_mutex", 0}, {"inherit", 5},    {"switch_to", 1},    {"give_mutex", 0},
        {"inherit", 1},        {"wake", 5},       {"switch_to", 5},    {"take_mutex", 0},
        {"give_mutex", 0},     {"send_item", 1},  {"fail_to_send", 0}, {"block_on_delay", 0}};
    UnicornBoard board(firmwareOf(build));
    std::mt19937 random(1);
    board.timeToSpend = [&random] { return 1000 + random() % 19001; };
    for (const char *function : {"boot", "create_tasks", "describe_tasks"}) {
        board.call(function);
    }
    board.call("set_period", 1000);
    const auto emptyCall = static_cast<double>(instructionsOf(board, "call_nothing"));
    KernelCosts costs;
    for (int run = 0; run < runs; ++run) {
        for (const auto &[function, argument] : loop) {
            const auto calls = std::ranges::count(loop, function, &decltype(loop)::value_type::first) * runs;
            costs.instructions[function] +=
                (static_cast<double>(instructionsOf(board, function, argument)) - emptyCall) /
                static_cast<double>(calls);
        }
        pollThreeTimes(board, costs.all);
    }
    costs.instructions.erase("switch_to");
    costs.all.longestMasked = board.longestMasked;
    return costs;
}

std::uint32_t spanStackBytes(const std::string &build)
{
    return deepestStackOfSpans(firmwareOf(build)) - deepestStackOfSpans(firmwareWithoutProbe(build));
}

std::size_t flashBytes(const std::string &firmware)
{
    return UnicornBoard(firmware).flash().size() - UnicornBoard("size_without_probe").flash().size();
}

std::size_t ramBytes(const std::string &firmware)
{
    return UnicornBoard(firmware).ramBytes() - UnicornBoard("size_without_probe").ramBytes();
}

std::size_t ramBytesPerCounter()
{
    return (ramBytes("size_64_counters") - ramBytes("size")) / 32;
}

} // namespace cyclesight::test
