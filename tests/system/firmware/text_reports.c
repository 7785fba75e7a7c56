/* Plays a script on the probe and prints every text report, each after a line "=== TITLE". For a desktop or a board. */
#include <perf_probe.h>

#include <stdio.h>

#if !PERF_DESKTOP
#include "board.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): newlib chooses the name.
int _write(int file, const char *bytes, int count)
{
    (void)file;
    return (int)board_write((const uint8_t *)bytes, (size_t)count);
}
#endif

static uint32_t now;

uint32_t scripted_clock(void)
{
    return now;
}

static void section(const char *title)
{
    printf("=== %s\n", title);
}

static void spend(const char *name, uint32_t ticks)
{
    PERF_Start(name);
    now += ticks;
    PERF_Stop(name);
    PERF_Tick();
}

static void before_any_time(void)
{
    section("not started");
    PERF_Report();
    PERF_Init(168);
    section("empty json");
    PERF_ReportJSON();
    spend("frozen", 0);
    section("stuck");
    PERF_Report();
    PERF_ReportCSV();
    PERF_Reset(NULL);
}

static void loop_of_twelve(void)
{
    PERF_SetBudget("pid", 2800);
    for (uint32_t call = 0; call < 12; call++) {
        PERF_START("loop");
        spend("adc", 840 + call % 4 * 10);
        spend("pid", 2520 + call % 3 * 168);
        now += 100;
        PERF_STOP("loop");
        now += 1000;
    }
    section("table");
    PERF_Report();
    section("json");
    PERF_ReportJSON();
    section("csv");
    PERF_ReportCSV();
    section("detailed");
    PERF_ReportDetailed("pid");
    section("bottlenecks");
    PERF_DetectBottlenecks(20);
    PERF_DetectBottlenecks(60);
    section("compare");
    PERF_Compare("pid", "adc");
    section("unknown");
    PERF_ReportDetailed("pdi");
    PERF_Compare("pid", "frozen");
    PERF_AnalyzeTrend(NULL);
    PERF_ReportSequence("pid");
    PERF_PrintTaskStats();
    PERF_Reset(NULL);
}

static void stages(void)
{
    PERF_SEQUENCE_START("boot");
    now += 168 * 40;
    PERF_STAGE("clocks");
    now += 168 * 5000 + 84;
    PERF_STAGE("display: on");
    PERF_SEQUENCE_STOP();
    section("sequence");
    PERF_ReportSequence("boot");
    PERF_Reset(NULL);
}

static void trends(void)
{
    for (uint32_t call = 0; call < 10; call++) {
        spend("growing", 1000 + call * 100);
        spend("shrinking", 2000000000u - call * 50000000);
        spend("noisy", call % 2 ? 3000 : 1000);
    }
    section("trends");
    PERF_AnalyzeTrend("growing");
    PERF_AnalyzeTrend("shrinking");
    PERF_AnalyzeTrend("noisy");
    section("large csv");
    PERF_ReportCSV();
    PERF_Reset(NULL);
}

static void awkward_names(void)
{
    spend("Queue<int>::push & \"x\", \\", 168);
    spend("=1+1", 168);
    spend("µ%s\n\033", 168);
    section("names table");
    PERF_Report();
    section("names json");
    PERF_ReportJSON();
    section("names csv");
    PERF_ReportCSV();
}

int main(void)
{
#if !PERF_DESKTOP
    board_init();
#endif
    before_any_time();
    loop_of_twelve();
    stages();
    trends();
    awkward_names();
    PERF_InitHz(32768);
    section("slow clock json");
    PERF_ReportJSON();
    section("end");
    return 0;
}
