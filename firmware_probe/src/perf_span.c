/* Starts and stops in full: recursion, overlap, interruptions, long spans and misuse. A context's stack is searched
 * unmasked, because whatever interrupts the search leaves the same spans open. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_span.h"

/* The counter's latest open span in this context, or null. */
static perf_open *perf_find_open(const perf_stack *stack, const perf_counter *counter)
{
    perf_open *span = stack->top;
    while (span->counter != NULL && span->counter != counter) {
        span--;
    }
    return span->counter != NULL ? span : NULL;
}

bool perf_open_span(perf_core *core, perf_counter *counter)
{
    perf_stack *const stack = &perf_this_flow(core)->running;
    const bool recursive = perf_find_open(stack, counter) != NULL;
    const uint32_t mask = perf_port_mask();
    const bool enabled = counter->open < PERF_OPEN_DISABLED;
    const bool opens = enabled && stack->top != stack->limit;
    if (opens) {
        counter->open++;
        perf_push(core, stack, counter)->stamp |= recursive ? PERF_STAMP_RECURSIVE : 0;
    } else {
        counter->skipped++;
        /* Its stop must not close a span of the same counter. */
        perf_mark_slow(stack->top);
    }
    perf_port_unmask(mask);
    if (enabled && !opens) {
        perf_note_fault(core, PERF_FAULT_TOO_DEEP, counter);
    }
    return opens;
}

#if PERF_EVENT_COUNTERS
static void perf_count_events(perf_counter *counter, const perf_open *span, const perf_moment *moment)
{
    /* The counters are 8 bits wide, so in a longer span they may have wrapped. */
    if (moment->reading - span->start > UINT8_MAX || (moment->stamp ^ span->stamp) >> PERF_STAMP_EPOCH_SHIFT != 0 ||
        (PERF_DWT_CTRL & PERF_DWT_CTRL_NOPRFCNT) != 0) {
        return;
    }
    const uint32_t mask = perf_port_mask();
    counter->events[0]++;
    for (unsigned kind = 0; kind < PERF_EVENT_KINDS; kind++) {
        counter->events[1 + kind] += (uint8_t)(moment->events[kind] - span->events[kind]);
    }
    perf_port_unmask(mask);
}
#endif

/* Takes the span off the stack, and fills in the times of `ended`. */
static void perf_pop(perf_core *core, perf_stack *stack, perf_open *span, perf_moment *moment, perf_entry *ended)
{
    perf_open *const top = stack->top;
    const uint64_t start = perf_widen(core, span->stamp, span->start);
    /* With overlap, the span stopped being the latest when the next one began. */
    uint64_t latest_for = span != top ? perf_widen(core, span[1].stamp, span[1].start) - start : 0;

    const uint32_t mask = perf_port_mask();
    if ((uint32_t)top->inner != moment->inner) {
        moment->reading = perf_port_clock();
        moment->stamp = core->stamp;
    }
    ended->stamp = moment->stamp;
    ended->end = moment->reading;
    ended->elapsed = perf_widen(core, moment->stamp, moment->reading) - start;
    if (span == top) {
        latest_for = ended->elapsed;
    }
    ended->inner = span->inner + ended->elapsed - latest_for;
    ended->foreign = span->foreign;
    perf_add(&span[-1].inner, latest_for);
    perf_add(&span[-1].foreign, span->foreign);
    perf_mark_slow(span - 1);
    for (; span != top; span++) {
        perf_copy(span, span + 1, sizeof *span);
        span->place--;
        span->stamp += 1 << PERF_STAMP_SUNK_SHIFT;
        ended->foreign += span->foreign;
    }

    top->foreign = 0;
    stack->top = top - 1;
    ended->counter->open--;
    perf_port_unmask(mask);
}

bool perf_close_span(perf_core *core, perf_counter *counter, perf_moment *moment)
{
    perf_stack *const stack = &perf_this_flow(core)->running;
    perf_open *const span = perf_find_open(stack, counter);
    /* A start that opened no span has the first claim, if it can have been the latest. */
    if (counter->skipped != 0 && (span == NULL || stack->top == stack->limit || counter->open >= PERF_OPEN_DISABLED)) {
        const uint32_t mask = perf_port_mask();
        counter->skipped--;
        perf_port_unmask(mask);
        return false;
    }
    if (span == NULL) {
        perf_note_fault(core, PERF_FAULT_STOP_WITHOUT_START, counter);
        return false;
    }
#if PERF_EVENT_COUNTERS
    perf_count_events(counter, span, moment);
#endif
    perf_entry ended;
    ended.counter = counter;
    ended.place = (PERF_SPANS ? span->place + ((uint8_t)span->stamp >> PERF_STAMP_SUNK_SHIFT) : 0) +
                  (span->stamp & PERF_STAMP_RECURSIVE) * PERF_PLACE_RECURSIVE;
    perf_pop(core, stack, span, moment, &ended);
    perf_record_span(core, &ended);
    return true;
}

#endif
