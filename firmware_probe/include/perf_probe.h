/* The Cyclesight probe: times named pieces of code, and streams the figures through a writer of yours.
 * Names in capitals are the interface. Unless a comment says otherwise, a call never waits, acts on the caller's core,
 * and is safe from any task and any interrupt that can be masked. Times are in ticks of the probe's clock. */
#ifndef PERF_PROBE_H
#define PERF_PROBE_H

#include "perf_settings.h"

#include "perf_compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Takes up to `count` bytes without waiting, and returns how many. The bytes are valid only during the call. */
typedef size_t (*PERF_Writer)(const uint8_t *bytes, size_t count);

/* Fetches up to `capacity` bytes without waiting, and returns how many. */
typedef size_t (*PERF_Reader)(uint8_t *bytes, size_t capacity);

typedef struct {
    const char *name;
    uint64_t run_ticks; /* Without interrupts. */
    uint32_t share_permille;
} PERF_TaskStats;

#if PERF_ENABLED

#ifdef __cplusplus
extern "C" {
#endif

#ifdef PERF_CLOCK
uint32_t PERF_CLOCK(void);
#endif

/* Starts a boot. Call it on each core, and again after a change of clock rate, while nothing else uses the probe.
 * A later call first hands the figures that are still unsent to the writer. Names, budgets and the writer stay.
 * Returns 0, or -1 for a rate of 0 or a core without the chosen clock. */
int PERF_Init(uint32_t megahertz);
int PERF_InitHz(uint32_t hertz);

/* The frames of a core without a writer leave through core 0's, in core 0's polls. */
void PERF_SetWriter(PERF_Writer writer);
void PERF_SetReader(PERF_Reader reader);

/* Packs and sends a bounded amount; made for the idle loop. */
void PERF_Poll(void);

/* It or PERF_Poll must run every half wrap of the clock. With SysTick, call it once, first in that handler. */
void PERF_Tick(void);

/* Call until true. By then all that was measured before has reached the writer, with every name and total. */
bool PERF_Flush(void);

/* Queues console text, to go between frames. Returns the bytes that found room; the host is told of the rest. */
size_t PERF_Text(const void *bytes, size_t count);

/* For names made at run time, which are copied. They return 0, or -1 if the span will not be or was not counted. */
int PERF_Start(const char *name);
int PERF_Stop(const char *name);

/* Spans longer than `cycles` are counted as misses and captured; 0 removes the budget. Returns 0 or -1. */
int PERF_SetBudget(const char *name, uint32_t cycles);
int PERF_SetEnabled(const char *name, bool enabled);

/* The board keeps the times from each start of this counter to the next. A start that comes more than `ticks` +
 * `tolerance` after the one before is a miss, and is captured. Call it again after a pause that you intend; 0 ticks
 * removes the period. Returns 0, or -1 if there is no room. */
int PERF_SetPeriod(const char *name, uint32_t ticks, uint32_t tolerance);

/* For PERF_Crash, which gives it the return address of the function that it stands in. */
void perf_crash(uintptr_t return_address);

/* Restarts the figures that the board itself gives, for one counter or with NULL for all. The host's carry on. */
void PERF_Reset(const char *name);

/* Returns -1 for a name that is unknown or has no calls. */
int PERF_GetCycles(const char *name, uint32_t *mean);

/* Needs an RTOS port. Returns how many entries it filled. */
int PERF_GetTaskStats(PERF_TaskStats *stats, size_t capacity);

/* Text on standard output, for use without the dashboard. Not for interrupts. */
void PERF_Report(void);
void PERF_ReportDetailed(const char *name);
void PERF_ReportJSON(void);
void PERF_ReportCSV(void);
void PERF_ReportSequence(const char *name);
void PERF_DetectBottlenecks(uint32_t percent);
void PERF_Compare(const char *first, const char *second);
void PERF_AnalyzeTrend(const char *name);
void PERF_PrintTaskStats(void);

#if PERF_DESKTOP
/* Starts a boot and writes every span to the file, with no need for PERF_Init or PERF_Poll. Both return 0, or -1 if
 * the file cannot be written. */
int PERF_BeginSession(const char *path);
int PERF_EndSession(void);
#endif

#ifdef __cplusplus
}
#endif

#include "perf_sites.h"

#include "perf_log.h"

/* The fast path. The name must be a constant: each call site looks it up once. */
#define PERF_START(name) PERF_AT_SITE(perf_start(&perf_here, name))
#define PERF_STOP(name) PERF_AT_SITE(perf_stop(&perf_here, name))

/* Until the scope ends; for C++, and for C under GCC or Clang. A bare word or a string literal is the name itself. */
#define PERF_SCOPE(name) PERF_SCOPE_AT(PERF_UNIQUE, perf_start_word, #name, PERF_QUOTE(name))
#define PERF_FUNCTION() PERF_SCOPE_AT(PERF_UNIQUE, perf_start_function, PERF_FUNCTION_NAME)
#define PERF_SCOPE_NAMED(expression) PERF_GUARD(PERF_UNIQUE, perf_start_named(PERF_C_STRING(expression)))

#define PERF_FUNCTION_START() PERF_AT_SITE(perf_start_function(&perf_here, PERF_FUNCTION_NAME))
#define PERF_FUNCTION_STOP() PERF_AT_SITE(perf_stop_function(&perf_here, PERF_FUNCTION_NAME))
#define PERF_MEASURE_START(word) PERF_AT_SITE(perf_start_word(&perf_here, #word, PERF_QUOTE(word)))
#define PERF_MEASURE_STOP(word) PERF_AT_SITE(perf_stop_word(&perf_here, #word, PERF_QUOTE(word)))

/* First and last in a handler. Its time is taken out of the net and self times of what it interrupts. */
#define PERF_ISR_ENTER(name) PERF_AT_SITE(perf_interrupt_enter(&perf_here, name))
#define PERF_ISR_EXIT() perf_interrupt_exit()

/* From one context to another on the same core. Of several starts before a stop, the first counts. */
#define PERF_LATENCY_START(name) PERF_AT_SITE(perf_latency_start(&perf_here, name))
#define PERF_LATENCY_STOP(name) PERF_AT_SITE(perf_latency_stop(&perf_here, name))

/* A stage is the counter SEQUENCE/STAGE, and ends at its mark. Each task has its own sequences. These names may be made
 * at run time. */
#define PERF_SEQUENCE_START(name) perf_sequence_start(name)
#define PERF_STAGE(name) perf_sequence_stage(name)
#define PERF_SEQUENCE_STOP() perf_sequence_stop()

/* For a fault handler, a failed assertion or a watchdog's early warning, with a reset to follow. It sends the last
 * moments, and waits for as long as the writer takes bytes. */
#define PERF_Crash() perf_crash(PERF_RETURN_ADDRESS())

/* Plots an integer, a float or a double. */
#define PERF_VALUE(name, number) PERF_AT_SITE(PERF_SEND_VALUE(&perf_here, name, number))

#else
#include "perf_disabled.h"
#endif

/* PERF_DEFINE_SAMPLER(handler, next) defines the interrupt handler `handler` of a spare timer, which takes one sample
 * of the running code. It calls `void next(uint32_t random)`, which must acknowledge the timer and set its next period
 * from `random`. No semicolon follows. */
#include "perf_sampler.h"

#define PERF_BLOCK_START(name) PERF_START(name)
#define PERF_BLOCK_END(name) PERF_STOP(name)
#define PERF_MEASURE(name, ...)                                                                                        \
    do {                                                                                                               \
        PERF_START(name);                                                                                              \
        __VA_ARGS__;                                                                                                   \
        PERF_STOP(name);                                                                                               \
    } while (0)

#endif
