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

typedef struct {
    perf_counter *counter;
    uint32_t place;
    uint64_t end;
    uint64_t elapsed;
    uint64_t inner;   /* elapsed - self */
    uint64_t foreign; /* elapsed - net */
} perf_ended;

/* `slots` must be clear, and hold the floor and `depth` more. */
PERF_INLINE void perf_make_stack(perf_stack *stack, perf_open *slots, unsigned depth, uint32_t context)
{
    slots->place = (context << PERF_PLACE_CONTEXT_SHIFT) - 1;
    stack->top = slots;
    stack->limit = slots + depth;
}

PERF_INLINE void perf_make_flow(perf_flow *flow, perf_open *slots, unsigned depth, uint32_t context)
{
    perf_make_stack(&flow->base, slots, depth, context);
    flow->home = &flow->base;
    flow->running.top = slots;
    flow->running.limit = slots + depth;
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
    span->place = span[-1].place + 1;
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
    stack->top->inner += ticks;
    stack->top->foreign += ticks;
    stack->top->stamp |= PERF_STAMP_SLOW;
}

void perf_note_moment(perf_core *core, perf_moment *moment);

/* They return whether the span is counted. `name` is for the fault of a stop whose counter is unknown. */
bool perf_open_span(perf_core *core, perf_counter *counter);
bool perf_close_span(perf_core *core, perf_counter *counter, const perf_moment *moment, const char *name);

/* Adds a span to its counter's figures and offers it to the link. */
void perf_record_span(perf_core *core, const perf_ended *span);

/* The same for a span that owns no time: a stage, a sequence or a latency. A disabled counter ignores it. */
void perf_record_elapsed(perf_core *core, perf_counter *counter, uint64_t start, uint64_t end);

#endif
