/* The interface with PERF_ENABLED at 0. No argument is evaluated, but each counts as used. Included by perf_probe.h. */
#ifndef PERF_DISABLED_H
#define PERF_DISABLED_H

#include "perf_compiler.h"

/* A call, unlike a bare constant, can stand as a statement without a warning. */
PERF_INLINE int perf_result(int result)
{
    return result;
}

/* Never called, and so never defined. */
int perf_mention(int first, ...);

#define PERF_IGNORE(argument) (0 ? (void)(argument) : (void)0)
#define PERF_GIVE(result, ...) perf_result(0 ? perf_mention(0, __VA_ARGS__) : (result))

#define PERF_Init(megahertz) PERF_GIVE(0, megahertz)
#define PERF_InitHz(hertz) PERF_GIVE(0, hertz)
#define PERF_SetWriter(writer) PERF_IGNORE(writer)
#define PERF_SetReader(reader) PERF_IGNORE(reader)
#define PERF_Poll() ((void)0)
#define PERF_Tick() ((void)0)
#define PERF_Flush() perf_result(1)
#define PERF_Text(bytes, count) PERF_GIVE(0, bytes, count)
#define PERF_Start(name) PERF_GIVE(0, name)
#define PERF_Stop(name) PERF_GIVE(0, name)
#define PERF_SetBudget(name, cycles) PERF_GIVE(0, name, cycles)
#define PERF_SetPeriod(name, ticks, tolerance) PERF_GIVE(0, name, ticks, tolerance)
#define PERF_Crash() ((void)0)
#define PERF_SetEnabled(name, enabled) PERF_GIVE(0, name, enabled)
#define PERF_Reset(name) PERF_IGNORE(name)
#define PERF_GetCycles(name, mean) PERF_GIVE(-1, name, mean)
#define PERF_GetTaskStats(stats, capacity) PERF_GIVE(0, stats, capacity)
#define PERF_Report() ((void)0)
#define PERF_ReportDetailed(name) PERF_IGNORE(name)
#define PERF_ReportJSON() ((void)0)
#define PERF_ReportCSV() ((void)0)
#define PERF_ReportSequence(name) PERF_IGNORE(name)
#define PERF_DetectBottlenecks(percent) PERF_IGNORE(percent)
#define PERF_Compare(first, second) (void)PERF_GIVE(0, first, second)
#define PERF_AnalyzeTrend(name) PERF_IGNORE(name)
#define PERF_PrintTaskStats() ((void)0)
#define PERF_BeginSession(path) PERF_GIVE(0, path)
#define PERF_EndSession() perf_result(0)

#define PERF_START(name) PERF_IGNORE(name)
#define PERF_STOP(name) PERF_IGNORE(name)
#define PERF_SCOPE(name) ((void)0)
#define PERF_FUNCTION() ((void)0)
#define PERF_SCOPE_NAMED(expression) PERF_IGNORE(expression)
#define PERF_FUNCTION_START() ((void)0)
#define PERF_FUNCTION_STOP() ((void)0)
#define PERF_MEASURE_START(word) ((void)0)
#define PERF_MEASURE_STOP(word) ((void)0)
#define PERF_ISR_ENTER(name) PERF_IGNORE(name)
#define PERF_ISR_EXIT() ((void)0)
#define PERF_LATENCY_START(name) PERF_IGNORE(name)
#define PERF_LATENCY_STOP(name) PERF_IGNORE(name)
#define PERF_SEQUENCE_START(name) PERF_IGNORE(name)
#define PERF_STAGE(name) PERF_IGNORE(name)
#define PERF_SEQUENCE_STOP() ((void)0)
#define PERF_VALUE(name, number) ((void)sizeof(perf_mention(0, name, number)))
#define PERF_LOG(...) ((void)sizeof(perf_mention(0, __VA_ARGS__)))

#endif
