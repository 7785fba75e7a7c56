/* PERF_START and PERF_STOP. They handle the plain span, and leave all else to perf_span.c, which gives the same
 * figures for a plain one. Every instruction here is paid for on each span: see docs/probe-cost.md. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_counter.h"
#include "perf_span.h"

PERF_OUT_OF_LINE static void perf_start_slowly(perf_site *site, const char *name)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    (void)perf_open_span(core, perf_resolve(core, site, name, PERF_KIND_CODE));
    PERF_RELEASE_THREADS();
}

void perf_start(perf_site *site, const char *name)
{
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
PERF_OUT_OF_LINE static void perf_stop_slowly(perf_site *site, const char *name, uint32_t reading, uint32_t mask)
{
    perf_core *const core = perf_this_core();
    const perf_open *const top = perf_this_flow(core)->running.top;
    perf_moment moment;
#if PERF_EVENT_COUNTERS
    perf_read_events(moment.events);
#endif
    moment.reading = reading;
    moment.stamp = core->stamp;
    moment.inner = top != NULL ? (uint32_t)top->inner : 0;
    PERF_HOLD_THREADS();
    perf_port_unmask(mask);
    (void)perf_close_span(core, perf_resolve(core, site, name, PERF_ONLY_FIND), &moment, name);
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
    if (PERF_RARELY(PERF_EVENT_COUNTERS || counter == NULL || span->counter != counter ||
                    span->stamp != core->plain_stamp || now - span->start >= counter->limit)) {
        perf_stop_slowly(site, name, now, mask);
        return;
    }
    const uint32_t elapsed = now - span->start;
    const uint32_t inner = (uint32_t)span->inner;
#if PERF_SPANS
    perf_ring *const ring = core->ring;
    perf_entry *const entry = &ring->entries[ring->head++ % PERF_RING_SIZE];
    entry->counter = counter;
    entry->place = span->place;
    entry->stamp = span->stamp;
    entry->end = now;
    entry->elapsed = elapsed;
    entry->inner = inner;
#endif
    stack->top = span - 1;
    span[-1].inner += elapsed;
    counter->open--;

    perf_totals *const totals = &counter->totals;
#if PERF_HISTORY_SIZE > 0
    counter->history[totals->calls % PERF_HISTORY_SIZE] = elapsed;
#endif
    totals->calls++;
    totals->sum += elapsed;
    if (elapsed < (uint32_t)totals->recent_min) {
        totals->recent_min = elapsed;
    }
    if (elapsed > (uint32_t)totals->recent_max) {
        totals->recent_max = elapsed;
    }
    if (inner != 0) {
        totals->inner += inner;
        span->inner = 0;
    }
#if PERF_DESKTOP
    if (core->after_stop != NULL) {
        core->after_stop(core);
    }
#endif
    perf_port_unmask(mask);
}

#endif
