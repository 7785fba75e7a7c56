/* What becomes of a span when it ends: its counter's figures, the ring, and the capture of spikes. */
#ifndef PERF_RECORD_H
#define PERF_RECORD_H

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_ring.h"

/* Volatile makes GCC move both words with one instruction. */
PERF_INLINE void perf_add(volatile uint64_t *sum, uint64_t ticks)
{
    *sum = *sum + ticks;
}

#if PERF_NARROW_TOTALS
PERF_INLINE void perf_add_to_total(perf_total *total, uint64_t ticks)
{
    /* A shift of 64 bits would be a library call. */
    const union {
        uint64_t ticks;
        uint32_t words[2];
    } more = {ticks};
    total->high += (__uint24)more.words[1];
    total->low += more.words[0];
    if (total->low < more.words[0]) {
        total->high++;
    }
}
#else
#define perf_add_to_total perf_add
#endif

/* A 64-bit number that needs no padding on the stack. */
#if PERF_GNU && PERF_CORTEX_M
typedef uint64_t perf_ticks __attribute__((aligned(4)));
#else
typedef uint64_t perf_ticks;
#endif

/* Adds to the low word of a wider number. Its upper part is rarely touched. */
PERF_INLINE void perf_add_low(uint32_t *low, perf_high *high, uint32_t ticks)
{
    uint32_t sum;
#if PERF_GNU && (__GNUC__ >= 5 || defined(__clang__))
    const bool carries = __builtin_add_overflow(*low, ticks, &sum);
#else
    sum = *low + ticks;
    const bool carries = sum < ticks;
#endif
    *low = sum;
    if (PERF_RARELY(carries)) {
        PERF_COMPILER_BARRIER();
        ++*high;
    }
}

/* For the fast path: takes time in which another context ran out of the slot's span. Call masked. */
PERF_INLINE void perf_preempt_slot(perf_slot *slot, uint32_t ticks)
{
    perf_add_low(&slot->not_self, &slot->not_self_high, ticks);
    perf_add_low(&slot->preempted, &slot->preempted_high, ticks);
}

/* The same for the slow path. */
void perf_add_to_slot(perf_slot *slot, const perf_ticks *not_self, const perf_ticks *preempted);

/* Counts 0 as 1. */
PERF_INLINE unsigned perf_leading_zeros(uint32_t ticks)
{
#if PERF_GNU
    return (unsigned)__builtin_clzl(ticks | 1) - (unsigned)(8 * sizeof(long) - 32);
#else
    unsigned zeros = 0;
    for (unsigned step = 16; step != 0; step /= 2) {
        zeros += ticks << zeros >> (32 - step) == 0 ? step : 0;
    }
    return zeros;
#endif
}

#if PERF_HISTOGRAM
/* `scaled` is the elapsed time after the counter's shift, and lies within the buckets. */
PERF_INLINE uint16_t *perf_bucket(perf_counter *counter, uint32_t scaled)
{
    return &counter->buckets[perf_leading_zeros(scaled) - (32 - PERF_BUCKETS)];
}
#endif

/* The fast path's figures, for a span that is shorter than the limit. Call masked. */
PERF_INLINE void perf_add_to_timing(perf_timing *timing, uint32_t elapsed)
{
    perf_add_low(&timing->calls, &timing->calls_high, 1);
    perf_add_to_total(&timing->sum, elapsed);
    const uint32_t min = timing->extremes[PERF_RECENT_MIN];
    const uint32_t max = timing->extremes[PERF_RECENT_MAX];
    if (PERF_RARELY(elapsed < min)) {
        PERF_COMPILER_BARRIER();
        timing->extremes[PERF_RECENT_MIN] = elapsed;
        timing->extremes_high[PERF_RECENT_MIN] = 0;
    }
    if (PERF_RARELY(elapsed > max)) {
        PERF_COMPILER_BARRIER();
        timing->extremes[PERF_RECENT_MAX] = elapsed;
    }
}

PERF_INLINE void perf_add_to_counter(perf_counter *counter, uint32_t elapsed, uint32_t not_self, uint32_t preempted)
{
    if (not_self != 0) {
        perf_add_to_total(&counter->not_self, not_self);
        perf_add_to_total(&counter->timing.not_net, preempted);
    }
#if PERF_HISTORY_SIZE > 0
    counter->history[perf_join(counter->timing.calls, counter->timing.calls_high) % PERF_HISTORY_SIZE] = elapsed;
#endif
#if PERF_HISTOGRAM
    ++*perf_bucket(counter, elapsed >> counter->shift);
#endif
    perf_add_to_timing(&counter->timing, elapsed);
}

/* With a session file, each stop may write to it. Call with the threads held. */
PERF_INLINE void perf_after_stop(perf_core *core)
{
#if PERF_DESKTOP
    if (core->after_stop != NULL) {
        core->after_stop(core);
    }
#endif
    (void)core;
}

/* A span that has ended, in full. */
typedef struct perf_ended_span {
    perf_ticks end; /* In the core's time. */
    perf_ticks elapsed;
    perf_ticks not_self; /* Until the slot is read: a witness, which changes if another context interrupts the stop. */
    perf_ticks preempted;
    perf_entry_tag tag; /* Its place and flags. */
#if PERF_EVENT_COUNTERS
    uint8_t events[PERF_EVENT_KINDS];
#endif
} perf_ended_span;

/* What a span deserves. A miss has the bit of an outlier too. */
enum { PERF_RANK_ORDINARY = 0, PERF_RANK_OUTLIER = 1, PERF_RANK_MISS = 3 };

/* The slow path's figures, for any span. */
void perf_record_span(perf_core *core, perf_timing *timing, perf_ended_span *span);

/* The same for a span that owns no time: a stage, a sequence or a latency. A disabled counter ignores it. */
void perf_record_between(perf_core *core, perf_counter *counter, const perf_instant *start, const perf_instant *end);

#endif
