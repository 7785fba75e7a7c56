/* Each desktop thread has a stack of open spans of its own. The thread that first called PERF_Init is the main loop.
 * A thread that ends leaves its place, and so its lane, to the next. */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_THREADS

#include "perf_report.h"

#include <pthread.h>
#include <stdio.h>

typedef struct {
    bool taken;
    perf_processor processor;
    perf_slot spans[1 + PERF_MAX_DEPTH];
    perf_interrupts interrupts;
} perf_thread;

static perf_part perf_threads_part;
static pthread_key_t perf_thread_key;
static bool perf_has_main_thread;
static unsigned perf_thread_count;
static perf_thread perf_threads[PERF_MAX_TASKS];

static __thread perf_processor *perf_own_processor;

static void perf_thread_ended(void *thread)
{
    PERF_HOLD();
    ((perf_thread *)thread)->taken = false;
    perf_own_processor = NULL;
    PERF_RELEASE();
}

/* Each thread's name and then its open spans. */
static bool perf_put_thread_item(perf_core *core, unsigned item)
{
    const unsigned index = item / (1 + PERF_MAX_DEPTH);
    const unsigned depth = item % (1 + PERF_MAX_DEPTH);
    if (index >= perf_thread_count) {
        return false;
    }
    if (depth == 0) {
        char name[20];
        const int length = snprintf(name, sizeof name, "thread %u", index + 1);
        perf_put_text_record(core, PERF_RECORD_NAME, PERF_MAX_COUNTERS + index, PERF_KIND_THREAD, name,
                             (unsigned)length);
    } else if (!perf_put_stack_item(core, &perf_threads[index].processor, depth - 1)) {
        core->round.item = (index + 1) * (1 + PERF_MAX_DEPTH) - 1;
    }
    return true;
}

static const perf_part_calls perf_thread_calls = {perf_put_thread_item, NULL, NULL};

#if PERF_FAST_PATH
static void perf_widen_threads(perf_core *core, uint32_t step)
{
    for (unsigned index = 0; index < perf_thread_count; index++) {
        perf_widen_processor(core, &perf_threads[index].processor, step);
    }
}
#endif

static perf_processor *perf_claim_processor(perf_core *core)
{
    unsigned index = 0;
    while (index < perf_thread_count && perf_threads[index].taken) {
        index++;
    }
    if (index == PERF_MAX_TASKS) {
        /* A stack that is always full: each start is counted as too deep. */
        static perf_slot bottom;
        static perf_processor none;
        perf_make_stack(&none.running, &bottom, 0, 0);
        return &none;
    }
    perf_thread *const thread = &perf_threads[index];
    perf_clear(thread, sizeof *thread);
    thread->taken = true;
    perf_make_stack(&thread->processor.running, thread->spans, PERF_MAX_DEPTH, PERF_MAX_COUNTERS + index + 1);
    thread->processor.interrupts = &thread->interrupts;
    pthread_setspecific(perf_thread_key, thread);

    if (index == perf_thread_count) {
        perf_thread_count++;
        perf_add_part(core, &perf_threads_part, &perf_thread_calls);
#if PERF_FAST_PATH
        core->widen_others = perf_widen_threads;
#endif
        /* Its name goes out with the reports. */
        core->round.due = true;
    }
    return &thread->processor;
}

/* PERF_Init gives the main loop room for spans, and is the first to come here after that. */
perf_processor *perf_this_processor(perf_core *core)
{
    if (perf_own_processor == NULL) {
        if (core->processor.running.last != core->spans + PERF_MAX_DEPTH && !perf_has_main_thread) {
            return &core->processor;
        }
        if (!perf_has_main_thread) {
            pthread_key_create(&perf_thread_key, perf_thread_ended);
        }
        perf_own_processor = perf_has_main_thread ? perf_claim_processor(core) : &core->processor;
        perf_has_main_thread = true;
    }
    return perf_own_processor;
}

#endif
