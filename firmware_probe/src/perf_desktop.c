/* The desktop port with threads: one lock in place of masking, and the system's clock. */
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): this is how POSIX is asked for under -std=c99. */
#endif

#include "perf_probe.h"

#if PERF_ENABLED && PERF_THREADS

#include "perf_port.h"

#include <pthread.h>
#include <time.h>

static pthread_mutex_t perf_lock = PTHREAD_MUTEX_INITIALIZER;
static __thread unsigned perf_lock_depth;

/* When the rate was last set. The count of ticks carries on from there. */
static uint64_t perf_rate_set_at_nanoseconds;
static uint64_t perf_rate_set_at_ticks;
static uint32_t perf_rate;

uint32_t perf_port_mask(void)
{
    if (perf_lock_depth++ == 0) {
        pthread_mutex_lock(&perf_lock);
    }
    return 0;
}

void perf_port_unmask(uint32_t state)
{
    (void)state;
    if (--perf_lock_depth == 0) {
        pthread_mutex_unlock(&perf_lock);
    }
}

static const uint64_t perf_billion = 1000000000;

static uint64_t perf_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * perf_billion + (uint64_t)now.tv_nsec;
}

uint64_t perf_desktop_clock(void)
{
    const uint64_t elapsed = perf_nanoseconds() - perf_rate_set_at_nanoseconds;
    return perf_rate_set_at_ticks + elapsed / perf_billion * perf_rate +
           elapsed % perf_billion * perf_rate / perf_billion;
}

void perf_desktop_set_rate(uint32_t hertz)
{
    perf_rate_set_at_ticks = perf_desktop_clock();
    perf_rate_set_at_nanoseconds = perf_nanoseconds();
    perf_rate = hertz;
}

#endif
