/* 64-bit time from the port's 32-bit clock. */
#ifndef PERF_CLOCK_H
#define PERF_CLOCK_H

#include "perf_state.h"

/* Reads the clock and moves the epoch on. */
uint64_t perf_now(perf_core *core);

/* The full time of a reading that was taken under `stamp`. */
uint64_t perf_widen(const perf_core *core, uint32_t stamp, uint32_t reading);

/* The full time of a reading just taken. Call masked. */
PERF_INLINE uint64_t perf_widen_fresh(const perf_core *core, uint32_t reading)
{
    const uint64_t base = (uint64_t)core->epoch << PERF_EPOCH_BITS;
    return base + (uint32_t)(reading - (uint32_t)base);
}

/* Call masked, after the epoch or `after_spike` has changed. */
PERF_INLINE void perf_restamp(perf_core *core)
{
    core->stamp = core->epoch << PERF_STAMP_EPOCH_SHIFT;
#if PERF_FAST_PATH
    core->plain_stamp = core->after_spike == 0 ? core->stamp : UINT32_MAX;
#endif
}

/* Returns false if the CPU lacks it. */
bool perf_start_clock(void);

/* For each poll: notes the time, and looks for a clock that is switched off or stuck. */
void perf_watch_clock(perf_core *core);

#endif
