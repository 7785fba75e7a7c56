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
        stack->top->stamp |= PERF_STAMP_SLOW;
    }
    perf_port_unmask(mask);
    if (enabled && !opens) {
        perf_note_fault(core, PERF_FAULT_TOO_DEEP, counter->name, counter->name_length);
    }
    return opens;
}

void perf_note_moment(perf_core *core, perf_moment *moment)
{
    const uint32_t mask = perf_port_mask();
    moment->reading = perf_port_clock();
#if PERF_EVENT_COUNTERS
    perf_read_events(moment->events);
#endif
    const perf_open *const top = perf_this_flow(core)->running.top;
    moment->stamp = core->stamp;
    moment->inner = top != NULL ? (uint32_t)top->inner : 0;
    perf_port_unmask(mask);
}

/* Takes the stop for that of a start that opened no span, if there is one. */
static bool perf_skip_stop(perf_counter *counter)
{
    const uint32_t mask = perf_port_mask();
    const bool skips = counter->skipped != 0;
    if (skips) {
        counter->skipped--;
    }
    perf_port_unmask(mask);
    return skips;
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

bool perf_close_span(perf_core *core, perf_counter *counter, const perf_moment *moment, const char *name)
{
    perf_stack *const stack = &perf_this_flow(core)->running;
    perf_open *const top = stack->top;
    perf_open *span = perf_find_open(stack, counter);
    if ((span == NULL || top == stack->limit || counter->open >= PERF_OPEN_DISABLED) && perf_skip_stop(counter)) {
        return false;
    }
    if (span == NULL) {
        const bool known = counter != &core->refused;
        perf_note_fault(core, PERF_FAULT_STOP_WITHOUT_START, known ? counter->name : name,
                        known ? counter->name_length : perf_name_length(name));
        return false;
    }
#if PERF_EVENT_COUNTERS
    perf_count_events(counter, span, moment);
#endif
    perf_ended ended;
    const uint64_t start = perf_widen(core, span->stamp, span->start);
    ended.counter = counter;
    ended.place = span->place + ((uint8_t)span->stamp >> PERF_STAMP_SUNK_SHIFT) +
                  (span->stamp & PERF_STAMP_RECURSIVE) * PERF_PLACE_RECURSIVE;
    ended.end = perf_widen(core, moment->stamp, moment->reading);
    /* With overlap, the span stopped being the latest when the next one began. */
    uint64_t latest_until = span != top ? perf_widen(core, span[1].stamp, span[1].start) : 0;

    const uint32_t mask = perf_port_mask();
    if ((uint32_t)top->inner != moment->inner) {
        const uint32_t reading = perf_port_clock();
        ended.end = perf_widen_fresh(core, reading);
    }
    if (span == top) {
        latest_until = ended.end;
    }
    ended.inner = span->inner;
    ended.foreign = span->foreign;
    span[-1].inner += latest_until - start;
    span[-1].foreign += span->foreign;
    span[-1].stamp |= PERF_STAMP_SLOW;
    for (; span != top; span++) {
        perf_copy(span, span + 1, sizeof *span);
        span->place--;
        span->stamp += 1 << PERF_STAMP_SUNK_SHIFT;
        ended.foreign += span->foreign;
    }
    top->inner = 0;
    top->foreign = 0;
    stack->top = top - 1;
    counter->open--;
    perf_port_unmask(mask);

    ended.elapsed = ended.end - start;
    ended.inner += ended.end - latest_until;
    perf_record_span(core, &ended);
    return true;
}

#endif
