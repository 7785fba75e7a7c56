#include "firmware_probe/probe_cost.h"

#include <cstdio>

using namespace cyclesight::test;

int main()
{
    std::puts("The probe on a Cortex-M4, in instructions");
    std::printf("%-22s %8s %10s %8s %10s %12s %11s\n", "build", "counters", "a span", "masked", "wire bytes",
                "poll a span", "worst poll");
    for (const char *firmware : {"cost", "cost_without_spans", "cost_small", "cost_small_fast"}) {
        for (const int counters : {1, 32}) {
            const SpanCost cost = measureSpans(firmware, counters);
            std::printf("%-22s %8d %10.1f %8llu %10.2f %12.1f %11llu\n", firmware, counters, cost.instructions,
                        static_cast<unsigned long long>(cost.longestMasked), cost.wireBytes, cost.pollInstructions,
                        static_cast<unsigned long long>(cost.worstPoll));
        }
    }
    const RareCost rare = measureRarePaths();
    for (const auto &[what, count] : {std::pair{"Interrupt, enter and exit", rare.interrupt},
                                      {"Interrupted span", rare.interruptedSpan},
                                      {"Span over its budget", rare.missedBudget},
                                      {"Task switch", rare.taskSwitch},
                                      {"Longest masked in these", rare.longestMasked}}) {
        std::printf("%-26s %6llu\n", what, static_cast<unsigned long long>(count));
    }
    std::printf("Flash at -Os: %zu bytes, and %zu with the fast path\n", flashBytes("size"), flashBytes("size_fast"));
    std::printf("RAM: %zu bytes, of which %zu a counter\n", ramBytes(), ramBytesACounter());
}
