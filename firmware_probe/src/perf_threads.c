/* The desktop port with threads: the lock, the clock, and a flow for each thread. The thread that called PERF_Init is
 * the main loop. A thread that ends leaves its place, and so its lane, to the next. */
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): this is how POSIX is asked for under -std=c99. */
#endif

#include "perf_probe.h"

#if PERF_ENABLED && PERF_THREADS

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_span.h"
#include "perf_stream.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>

typedef struct {
    bool taken;
    perf_flow flow;
    perf_open spans[1 + PERF_MAX_DEPTH];
    perf_interrupts interrupts;
} perf_thread;

static pthread_mutex_t perf_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t perf_thread_key;
static struct timespec perf_clock_zero;
static unsigned perf_boot;
static perf_thread perf_threads[PERF_MAX_TASKS];

static __thread unsigned perf_lock_depth;
static __thread unsigned perf_own_boot;
static __thread perf_flow *perf_own_flow;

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

static void perf_thread_ended(void *thread)
{
    PERF_HOLD_THREADS();
    if (perf_own_boot == perf_boot) {
        ((perf_thread *)thread)->taken = false;
        perf_own_boot--;
    }
    PERF_RELEASE_THREADS();
}

bool perf_port_start_clock(void)
{
    if (perf_boot++ == 0) {
        pthread_key_create(&perf_thread_key, perf_thread_ended);
    }
    pthread_setspecific(perf_thread_key, NULL);
    perf_own_boot = perf_boot;
    perf_own_flow = &perf_cores[0].flow;
    return clock_gettime(CLOCK_MONOTONIC, &perf_clock_zero) == 0;
}

/* The system's clock at the rate given to PERF_Init. It has 64 bits, so it sets the epoch and needs no PERF_Tick. */
uint32_t perf_port_clock(void)
{
    const uint64_t billion = 1000000000;
    perf_core *const core = &perf_cores[0];
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const uint64_t nanoseconds =
        (uint64_t)(now.tv_sec - perf_clock_zero.tv_sec) * billion + (uint64_t)(now.tv_nsec - perf_clock_zero.tv_nsec);
    const uint64_t ticks =
        nanoseconds / billion * core->status.hertz + nanoseconds % billion * core->status.hertz / billion;
    core->epoch = (uint32_t)(ticks >> PERF_EPOCH_BITS);
    perf_restamp(core);
    return (uint32_t)ticks;
}

/* Each thread's name and then its open spans. */
static bool perf_put_thread_item(perf_core *core, unsigned item)
{
    const unsigned index = item / (1 + PERF_MAX_DEPTH);
    const unsigned part = item % (1 + PERF_MAX_DEPTH);
    if (index >= core->task_count) {
        return false;
    }
    const perf_thread *const thread = &perf_threads[index];
    if (part == 0) {
        char name[20];
        const int length = snprintf(name, sizeof name, "thread %u", index + 1);
        perf_begin_record(PERF_RECORD_NAME, PERF_MAX_COUNTERS + index);
        perf_put_byte(PERF_KIND_THREAD);
        perf_end_record(name, (unsigned)length);
    } else {
        (void)perf_put_stack_item(core, &thread->flow, &thread->flow.base, thread->spans, part - 1);
    }
    return true;
}

static perf_flow *perf_claim_flow(perf_core *core)
{
    unsigned index = 0;
    while (index < core->task_count && perf_threads[index].taken) {
        index++;
    }
    if (index == PERF_MAX_TASKS) {
        /* A stack that is always full: each start is counted as too deep. */
        static perf_open floor;
        static perf_flow none;
        perf_make_flow(&none, &floor, 0, 0);
        return &none;
    }
    perf_thread *const thread = &perf_threads[index];
    perf_clear(thread, sizeof *thread);
    thread->taken = true;
    perf_make_flow(&thread->flow, thread->spans, PERF_MAX_DEPTH, PERF_MAX_COUNTERS + index + 1);
    thread->flow.interrupts = &thread->interrupts;
    pthread_setspecific(perf_thread_key, thread);

    if (index == core->task_count) {
        core->task_count++;
        core->sections[PERF_SECTION_TASKS] = perf_put_thread_item;
        /* Its name goes out with the reports. */
        core->rest = 0;
    }
    return &thread->flow;
}

perf_flow *perf_this_flow(perf_core *core)
{
    if (perf_boot == 0) {
        return &core->flow;
    }
    if (perf_own_boot != perf_boot) {
        perf_own_flow = perf_claim_flow(core);
        perf_own_boot = perf_boot;
    }
    return perf_own_flow;
}

#endif
