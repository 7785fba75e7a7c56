/* PERF_START and PERF_STOP. They handle the plain span, and leave all else to perf_span.c, which gives the same
 * figures for a plain one. Every instruction here is paid for on each span: see docs/probe-cost.md. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_counter.h"
#include "perf_span.h"

#if PERF_FAST_PATH
#define PERF_SLOW_PATH PERF_OUT_OF_LINE
#else
#define PERF_SLOW_PATH
#endif

PERF_SLOW_PATH static void perf_start_slowly(perf_site *site, const char *name)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    (void)perf_open_span(core, perf_resolve(core, site, name, PERF_KIND_CODE));
    PERF_RELEASE_THREADS();
}

void perf_start(perf_site *site, const char *name)
{
    if (!PERF_FAST_PATH) {
        perf_start_slowly(site, name);
        return;
    }
    perf_core *const core = perf_this_core();
    const uint32_t mask = perf_port_mask();
    perf_stack *const stack = &perf_this_flow(core)->running;
    perf_counter *const counter = site->counter[PERF_THIS_CORE];
    if (PERF_RARELY(counter == NULL || counter->open != 0 || stack->top == stack->limit)) {
        perf_port_unmask(mask);
        perf_start_slowly(site, name);
        return;
    }
    counter->open = 1;
    (void)perf_push(core, stack, counter);
    perf_port_unmask(mask);
}

/* Entered masked, so that the moment is whole. */
PERF_SLOW_PATH static void perf_stop_slowly(perf_site *site, const char *name, uint32_t reading, uint32_t mask)
{
    perf_core *const core = perf_this_core();
    perf_moment moment;
    perf_note_moment(core, &moment, reading);
    PERF_HOLD_THREADS();
    perf_port_unmask(mask);
    (void)perf_close_span(core, perf_resolve(core, site, name, PERF_ONLY_FIND), &moment);
    PERF_RELEASE_THREADS();
}

void perf_stop(perf_site *site, const char *name)
{
    perf_core *const core = perf_this_core();
    const uint32_t mask = perf_port_mask();
    const uint32_t now = perf_port_clock();
    perf_stack *const stack = &perf_this_flow(core)->running;
    perf_counter *const counter = site->counter[PERF_THIS_CORE];
    perf_open *const span = stack->top;
    const uint32_t stamp = core->plain_stamp;
    if (PERF_RARELY(!PERF_FAST_PATH || PERF_EVENT_COUNTERS || counter == NULL || span->counter != counter ||
                    span->stamp != stamp || now - span->start >= counter->limit)) {
        perf_stop_slowly(site, name, now, mask);
        return;
    }
    const uint32_t elapsed = now - span->start;
    stack->top = span - 1;
    perf_add(&span[-1].inner, elapsed);
    /* Or GCC would load everything first, and spill registers. */
    PERF_COMPILER_BARRIER();
    const uint32_t inner = (uint32_t)span->inner;
#if PERF_SPANS
    perf_ring *const ring = core->ring;
    perf_entry *const entry = &ring->entries[ring->head++ % PERF_RING_SIZE];
    entry->counter = counter;
    entry->place = span->place;
    entry->stamp = stamp;
    entry->end = now;
    entry->elapsed = elapsed;
    entry->inner = inner;
    perf_port_pause(mask);
#endif

    perf_totals *const totals = &counter->totals;
    counter->open--;
#if PERF_HISTORY_SIZE > 0
    counter->history[totals->calls % PERF_HISTORY_SIZE] = elapsed;
#endif
    perf_add(&totals->calls, 1);
    perf_add(&totals->sum, elapsed);
    if (elapsed < (uint32_t)totals->recent_min) {
        totals->recent_min = elapsed;
    }
    if (elapsed > (uint32_t)totals->recent_max) {
        totals->recent_max = elapsed;
    }
    if (inner != 0) {
        perf_add(&totals->inner, inner);
    }
#if PERF_DESKTOP
    if (core->after_stop != NULL) {
        core->after_stop(core);
    }
#endif
    perf_port_unmask(mask);
}

#endif
