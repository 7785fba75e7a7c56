/* PERF_START and PERF_STOP. They handle the usual span, with or without children and interrupts, and leave all else to
 * perf_span.c, which gives the same figures. Every instruction here is paid for on each span. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_span.h"

PERF_OUT_OF_LINE static void perf_start_slowly(perf_site *site, const char *name)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    (void)perf_open_span(core, perf_resolve(core, site, name, PERF_KIND_CODE));
    PERF_RELEASE();
}

void perf_start(perf_site *site, const char *name)
{
#if PERF_FAST_PATH
    const uint32_t mask = perf_port_mask();
    perf_stack *const stack = &perf_this_processor(perf_this_core())->running;
    perf_counter *const counter = site->counter[PERF_THIS_CORE];
    perf_slot *const top = stack->top;
    if (!PERF_RARELY(top == stack->last || counter == NULL || counter->open != 0)) {
        counter->open = 1;
        stack->top = top + 1;
        perf_fill_slot(top + 1, counter->timing.id);
        perf_port_unmask(mask);
        return;
    }
    perf_port_unmask(mask);
#endif
    perf_start_slowly(site, name);
}

/* A scope's stop has no name. If its task has changed cores, another core's counter gives it. */
PERF_INLINE perf_counter *perf_counter_to_stop(perf_core *core, perf_site *site, const char *name)
{
    if (name != NULL) {
        return perf_resolve(core, site, name, PERF_ONLY_FIND);
    }
    perf_counter *counter = site->counter[PERF_THIS_CORE];
    for (unsigned other = 0; PERF_CORES > 1 && counter == NULL && other < PERF_CORES; other++) {
        counter = site->counter[other] != NULL ? perf_find_same(core, site->counter[other]) : NULL;
    }
    return counter;
}

/* An AVR's mask is one byte, and each further byte would be pushed twice. */
#if defined(__AVR__) && !defined(PERF_PORT_HEADER)
typedef uint8_t perf_stop_mask;
#else
typedef uint32_t perf_stop_mask;
#endif

/* Entered masked, so that nothing comes between the reading and its witness. */
PERF_OUT_OF_LINE static void perf_stop_slowly(perf_site *site, const char *name, uint32_t reading, perf_stop_mask mask)
{
    perf_ended_span span;
    /* It fits in the padding after the span, where a saved register would need 8 more bytes of stack. */
    const char *const volatile kept_name = name;
#if PERF_THREADS
    const bool stays_masked = true;
#elif PERF_CORES > 1
    const bool stays_masked = perf_has_tasks;
#else
    const bool stays_masked = false;
#endif
    perf_note_end(perf_this_core(), &span, reading, stays_masked ? perf_port_mask() : mask);
    (void)perf_end_span(perf_this_core(), perf_counter_to_stop(perf_this_core(), site, kept_name), &span);
    if (stays_masked) {
        perf_port_unmask(mask);
    }
}

void perf_stop(perf_site *site, const char *name)
{
    const perf_stop_mask mask = (perf_stop_mask)perf_port_mask();
    const uint32_t now = perf_read_clock();
#if PERF_FAST_PATH && !PERF_EVENT_COUNTERS
    perf_core *const core = perf_this_core();
    perf_stack *const stack = &perf_this_processor(core)->running;
    perf_counter *const counter = site->counter[PERF_THIS_CORE];
    perf_slot *const slot = stack->top;
    if (!PERF_RARELY(counter == NULL || slot->tag != counter->timing.id || now - slot->start >= counter->timing.limit ||
                     PERF_WRAPS_MISSED())) {
        const uint32_t elapsed = now - slot->start;
        const perf_slot_tag id = slot->tag;
        const uint32_t not_self = slot->not_self;
        const uint32_t preempted = slot->preempted;
        stack->top = slot - 1;
        perf_add_low(&slot[-1].not_self, &slot[-1].not_self_high, elapsed);
        if (not_self != 0) {
            perf_add_low(&slot[-1].preempted, &slot[-1].preempted_high, preempted);
        }
#if PERF_SPANS
        const perf_entry_tag tag = PERF_ENTRY_PLACE(perf_place(stack, slot)) | id;
        perf_push_span(core->ring, tag, tag, now, elapsed, not_self, preempted);
        perf_pause_on_core(mask);
#endif
        (void)id;
        counter->open--;
        perf_add_to_counter(counter, elapsed, not_self, preempted);
        perf_after_stop(core);
        perf_port_unmask(mask);
        return;
    }
#endif
    perf_stop_slowly(site, name, now, mask);
}

void perf_leave_scope(perf_site *started)
{
    perf_stop(started, NULL);
}

#endif
