/* Opening and closing spans, for the calls that have a counter in hand. Use them between PERF_HOLD and PERF_RELEASE. */
#ifndef PERF_SPAN_H
#define PERF_SPAN_H

#include "perf_record.h"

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

/* Call masked. The reading comes last, so that as little as possible is billed to the span. */
PERF_INLINE void perf_fill_slot(perf_slot *slot, perf_slot_tag tag)
{
    slot->not_self = 0;
    slot->preempted = 0;
    const uint32_t reading = perf_read_clock();
    slot->tag = tag;
#if PERF_FAST_PATH
    slot->start = reading;
#else
    perf_set_wide_start(slot, perf_advance_clock(perf_this_core(), reading));
#endif
#if PERF_EVENT_COUNTERS
    perf_read_events(slot->events);
#endif
}

/* Notes when a stop was called. It comes first, so that finding the counter is not billed to the span. It is
 * entered masked, with the state before in `mask`, which it restores. */
void perf_note_end(perf_core *core, perf_ended_span *span, uint32_t reading, uint32_t mask);

PERF_INLINE void perf_note_end_now(perf_core *core, perf_ended_span *span)
{
    const uint32_t mask = perf_port_mask();
    perf_note_end(core, span, perf_read_clock(), mask);
}

/* Fills in the times of the span in a wide slot, as if it were the latest. If another context has interrupted the stop,
 * the span ends now instead. Call masked. */
void perf_read_slot(perf_core *core, perf_slot *slot, perf_ended_span *span);

/* Takes a span that will never be stopped off the running stack. Its own time goes to the span below. */
void perf_drop_span(perf_core *core, perf_stack *stack, perf_slot *slot);

/* Returns whether the span is counted. It takes a null counter. */
bool perf_open_span(perf_core *core, perf_counter *counter);

/* Takes the counter's latest span off the stack. Returns whether there is one for perf_record_span. */
bool perf_close_span(perf_core *core, perf_counter *counter, perf_ended_span *span);

PERF_INLINE bool perf_end_span(perf_core *core, perf_counter *counter, perf_ended_span *span)
{
    const bool counted = counter != NULL && perf_close_span(core, counter, span);
    if (counted) {
        perf_record_span(core, &counter->timing, span);
    }
    return counted;
}

#endif
