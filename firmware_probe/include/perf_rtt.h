/* A link for boards without a spare UART: buffers in RAM that a debugger reads and writes as RTT channel 0. */
#ifndef PERF_RTT_H
#define PERF_RTT_H

#include "perf_probe.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Defines memory for PERF_UseRtt under the name _SEGGER_RTT, by which probe-rs and Cortex-Debug find the control block:
 *   PERF_RTT_MEMORY(2048);
 *   PERF_UseRtt(_SEGGER_RTT, sizeof _SEGGER_RTT);
 * Do not use it in a program that also links SEGGER's own RTT library. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration. */
#define PERF_RTT_MEMORY(bytes) void *_SEGGER_RTT[(bytes) / sizeof(void *)]

#if PERF_ENABLED

/* Lays out the control block and both buffers in `memory`, and makes them the probe's writer and reader. Call it once,
 * after PERF_Init. The memory is the probe's from then on, and must not be cached.
 * Returns 0, or -1 if `size` is under 256 bytes. */
int PERF_UseRtt(void *memory, size_t size);

#else

static inline int PERF_UseRtt(void *memory, size_t size)
{
    (void)memory;
    (void)size;
    return 0;
}

#endif

#ifdef __cplusplus
}
#endif

#endif
