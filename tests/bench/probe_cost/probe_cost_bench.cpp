#include "firmware_probe/probe_cost.h"

#include <cinttypes>
#include <cstdio>
#include <span>
#include <vector>

using namespace cyclesight::test;

namespace {

void printEvent(const char *build, const char *name, CostEvent event)
{
    const EventCost cost = measureEvents(build, event);
    std::printf("%-17s %-24s %9.1f %7" PRIu64 " %10.2f %9.1f %10" PRIu64 " %10" PRIu32 "\n", build, name,
                cost.instructions, cost.longestMasked, cost.wireBytes, cost.pollInstructions, cost.worstPoll,
                cost.pollStack);
}

} // namespace

/// Usage: probe_cost_bench [LEVEL]...
int main(int argc, char **argv)
{
    const std::vector<const char *> levels = argc > 1
                                                 ? std::vector<const char *>(argv + 1, argv + argc)
                                                 : std::vector(optimisationLevels.begin(), optimisationLevels.end());
    std::puts("The probe on a Cortex-M4, in instructions. Wire bytes and polling are per span.");
    std::printf("%-17s %-24s %9s %7s %10s %9s %10s %10s\n", "build", "event", "per event", "masked", "wire bytes",
                "polling", "worst poll", "poll stack");
    for (const char *level : levels) {
        for (const auto &[name, event] : {std::pair{"Start and stop", CostEvent::Span},
                                          {"PERF_SCOPE", CostEvent::Scope},
                                          {"PERF_FUNCTION", CostEvent::Function},
                                          {"Interrupt", CostEvent::Interrupt},
                                          {"Span with an interrupt", CostEvent::InterruptedSpan},
                                          {"Task switch", CostEvent::TaskSwitch},
                                          {"Switch by a task handle", CostEvent::KernelTaskSwitch},
                                          {"Switch with task states", CostEvent::TaskSwitchWithStates},
                                          {"Span with a period", CostEvent::SpanWithPeriod},
                                          {"Span over its budget", CostEvent::MissedBudget}}) {
            printEvent(level, name, event);
        }
        const KernelCosts kernel = measureKernelEvents(level);
        for (const auto &[call, instructions] : kernel.instructions) {
            std::printf("%-17s %-24s %9.1f\n", level, call.c_str(), instructions);
        }
        std::printf("%-17s %-34s %7" PRIu64 " %31" PRIu64 " %10" PRIu32 "\n", level, "All kernel events",
                    kernel.all.longestMasked, kernel.all.worstPoll, kernel.all.pollStack);
        std::printf("%-17s Stack of a span: %" PRIu32 " bytes\n", level, spanStackBytes(level));
    }
    if (argc == 1) {
        printEvent("O2_without_spans", "Start and stop", CostEvent::Span);
        printEvent("Os_tiny", "Start and stop", CostEvent::SpanOfOneCounter);
    }
    for (const auto &[name, firmware] : {std::pair{"32 counters", "size"},
                                         {"With interrupts and 12 tasks", "size_kernel"},
                                         {"With kernel events too", "size_kernel_events"},
                                         {"PERF_TINY", "size_tiny"}}) {
        std::printf("%-29s %6zu bytes of RAM, %6zu of flash\n", name, ramBytes(firmware), flashBytes(firmware));
    }
    std::printf("RAM per counter: %zu bytes\n", ramBytesPerCounter());
}
