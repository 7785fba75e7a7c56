/* Opening and closing spans, for the calls that have a counter in hand. With threads, hold them around these. */
#ifndef PERF_SPAN_H
#define PERF_SPAN_H

#include "perf_state.h"

/* When a stop was called. It is noted first, so that finding the counter is not billed to the span. */
typedef struct {
    uint32_t reading;
    uint32_t stamp;
    uint32_t inner; /* Of the latest open span. It changes if anything interrupts the stop. */
#if PERF_EVENT_COUNTERS
    uint8_t events[PERF_EVENT_KINDS];
#endif
} perf_moment;

/* Volatile makes GCC move both words with one instruction. */
PERF_INLINE void perf_add(volatile uint64_t *sum, uint64_t ticks)
{
    *sum = *sum + ticks;
}

/* Makes the span's stop take the slow path. */
PERF_INLINE void perf_mark_slow(perf_open *span)
{
    span->stamp |= PERF_FAST_PATH ? PERF_STAMP_SLOW : 0;
}

/* `spans` must be clear, and hold the floor and `depth` more. */
PERF_INLINE void perf_make_stack(perf_stack *stack, perf_open *spans, unsigned depth, uint32_t context)
{
    spans->place = (context << PERF_PLACE_CONTEXT_SHIFT) - 1;
    stack->top = spans;
    stack->limit = spans + depth;
}

PERF_INLINE void perf_make_flow(perf_flow *flow, perf_open *spans, unsigned depth, uint32_t context)
{
    perf_make_stack(&flow->base, spans, depth, context);
    flow->home = &flow->base;
    flow->running.top = spans;
    flow->running.limit = spans + depth;
}

PERF_INLINE void perf_read_events(uint8_t *events)
{
#if PERF_EVENT_COUNTERS
    for (unsigned kind = 0; kind < PERF_EVENT_KINDS; kind++) {
        events[kind] = (uint8_t)PERF_DWT_EVENT_COUNTER(kind);
    }
#else
    (void)events;
#endif
}

/* Call masked, with room on the stack. The caller counts the span in `counter->open`. */
PERF_INLINE perf_open *perf_push(perf_core *core, perf_stack *stack, perf_counter *counter)
{
    perf_open *const span = stack->top + 1;
    stack->top = span;
    span->counter = counter;
#if PERF_SPANS
    span->place = span[-1].place + 1;
#endif
    span->inner = 0;
    span->start = perf_port_clock();
    span->stamp = core->stamp;
#if PERF_EVENT_COUNTERS
    perf_read_events(span->events);
#endif
    return span;
}

/* Takes `ticks`, in which other contexts ran, out of the stack's open spans. Call masked. */
PERF_INLINE void perf_charge_foreign(const perf_stack *stack, uint64_t ticks)
{
    perf_open *const top = stack->top;
    perf_add(&top->inner, ticks);
    perf_add(&top->foreign, ticks);
    perf_mark_slow(top);
}

/* Call masked. */
PERF_INLINE void perf_note_moment(perf_core *core, perf_moment *moment, uint32_t reading)
{
#if PERF_EVENT_COUNTERS
    perf_read_events(moment->events);
#endif
    const perf_open *const top = perf_this_flow(core)->running.top;
    moment->reading = reading;
    moment->stamp = core->stamp;
    moment->inner = top != NULL ? (uint32_t)top->inner : 0;
}

PERF_INLINE void perf_set_end(perf_entry *span, uint64_t end)
{
    span->stamp = (uint32_t)(end >> PERF_EPOCH_BITS) << PERF_STAMP_EPOCH_SHIFT;
    span->end = (uint32_t)end;
}

/* They return whether the span is counted. */
bool perf_open_span(perf_core *core, perf_counter *counter);
bool perf_close_span(perf_core *core, perf_counter *counter, perf_moment *moment);

/* Adds a span to its counter's figures and offers it to the link. */
void perf_record_span(perf_core *core, perf_entry *span);

/* The same for a span that owns no time: a stage, a sequence or a latency. A disabled counter ignores it. */
void perf_record_elapsed(perf_core *core, perf_counter *counter, uint64_t start, uint64_t end);

#endif
