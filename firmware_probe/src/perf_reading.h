/* Reading the clock as 32 bits, whatever its own width. */
#ifndef PERF_READING_H
#define PERF_READING_H

#include "perf_port.h"

#if PERF_PORT_USES_SYSTICK || PERF_CLOCK_BITS < 32

/* A narrow clock is extended in software. A reading sets this flag if whole wraps may have been missed. */
extern bool perf_wraps_missed[PERF_CORES];
#define PERF_WRAPS_MISSED() perf_wraps_missed[PERF_THIS_CORE]
#define PERF_FORGET_MISSED_WRAPS() (PERF_WRAPS_MISSED() = false)

#else
#define PERF_WRAPS_MISSED() false
#define PERF_FORGET_MISSED_WRAPS() ((void)0)
#endif

/* Call masked. */
#if PERF_CLOCK_BITS < 32 || PERF_THREADS
uint32_t perf_read_clock(void);
#else
PERF_INLINE uint32_t perf_read_clock(void)
{
    return perf_port_clock();
}
#endif

#endif
