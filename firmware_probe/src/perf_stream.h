/* The sending side. All of it runs inside a poll, with interrupts on, and never twice at once on a core. */
#ifndef PERF_STREAM_H
#define PERF_STREAM_H

#include "perf_state.h"

/* The outbox's length when a frame's records fill it: the marker, the COBS code and the body without its check. */
enum { PERF_FRAME_END = 2 + PERF_WIRE_MAX_BODY - PERF_WIRE_CHECK_SIZE };

uint32_t perf_crc(const uint8_t *bytes, unsigned count);

/* Returns the frame's time. */
uint64_t perf_begin_frame(perf_core *core);
void perf_seal_frame(perf_core *core);

/* Hands the outbox's first `length` bytes to the writing side. */
PERF_INLINE void perf_release_outbox(perf_core *core, unsigned length)
{
    PERF_SHARE_WITH_CORES();
    core->out.ready = length;
}

void perf_put_byte(perf_outbox *out, unsigned byte);
void perf_put_number(perf_outbox *out, uint64_t number);

/* Puts the whole record, or else nothing and sets `full`. */
void perf_put_record(perf_outbox *out, perf_record_type type, const uint64_t *numbers, unsigned count, const char *text,
                     unsigned text_length);

void perf_put_open_span(perf_core *core, const perf_counter *counter, uint32_t place, uint64_t start);

/* Puts the open span at `depth` of a stack that belongs to `flow`. Returns false if there is none. */
bool perf_put_stack_item(perf_core *core, const perf_flow *flow, const perf_stack *stack, const perf_open *floor,
                         unsigned depth);

/* Whether a few spans or events should wait for more, to share a frame's overhead. */
PERF_INLINE bool perf_may_wait(const perf_core *core, uint32_t last_sent_at)
{
    const uint32_t waits_in_period = 8;
    const uint32_t polls_to_give_up = 4;
    return (uint32_t)core->polled_at - last_sent_at < perf_report_period(core) / waits_in_period &&
           core->still_polls < polls_to_give_up && !core->flushing;
}

void perf_pack_round(perf_core *core);
void perf_pack_spans(perf_core *core);

/* Returns false if another poll is under way, or before PERF_Init. With threads it holds them until the end. */
bool perf_begin_poll(perf_core *core);
void perf_end_poll(perf_core *core);

/* One poll's packing and writing. Returns whether the writer has taken all that was packed. */
bool perf_serve_link(perf_core *core);

#endif
