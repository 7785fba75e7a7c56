/* The sending side. All of it runs inside a poll, with interrupts on, and never twice at once on a core. */
#ifndef PERF_STREAM_H
#define PERF_STREAM_H

#include "perf_counter.h"

/* A frame's length when its records fill it: the marker, the COBS code and the body without its check. */
enum { PERF_FRAME_END = 2 + PERF_WIRE_MAX_BODY - PERF_WIRE_CHECK_SIZE };

uint32_t perf_crc(const uint8_t *bytes, unsigned count);

void perf_begin_frame(perf_core *core);
void perf_seal_frame(perf_core *core);

/* Hands the frame's bytes to the writing side. */
PERF_INLINE void perf_release_frame(perf_core *core)
{
    PERF_SHARE_WITH_CORES();
    core->ready = core->length;
}

/* A record is its type, its length, numbers and perhaps text. Most start with a key. */
void perf_begin_record(perf_record_type type, uint32_t first);
void perf_put_byte(unsigned byte);
void perf_put_word(uint32_t number);
void perf_put_number(uint64_t number);

/* Puts the text and ends the record. If it did not fit, perf_frame_is_full, and sealing leaves it out. */
void perf_end_record(const char *text, unsigned length);

PERF_INLINE bool perf_frame_is_full(const perf_core *core)
{
    return core->length > PERF_FRAME_END;
}

void perf_put_record(perf_record_type type, const uint32_t *numbers, unsigned count);

/* The parts of a round. */
bool perf_put_core_item(perf_core *core, unsigned item);
void perf_put_name(const perf_counter *counter, unsigned key);
void perf_put_report(perf_core *core, perf_counter *counter, unsigned key);
PERF_INLINE void perf_put_open_span(const perf_core *core, const perf_counter *counter, uint32_t place, uint64_t start)
{
    perf_begin_record(PERF_RECORD_OPEN_SPAN, perf_key(core, counter));
    perf_put_word(place);
    perf_put_number(start - core->origin);
    perf_end_record(NULL, 0);
}

/* Puts the open span at `depth` of a stack that belongs to `flow`. Returns false if there is none. */
bool perf_put_stack_item(perf_core *core, const perf_flow *flow, const perf_stack *stack, const perf_open *floor,
                         unsigned depth);

/* Drops the present round, and makes one with all names due at once. */
PERF_INLINE void perf_restart_rounds(perf_core *core)
{
    core->rounds = 0;
    core->section = 0;
    core->item = 0;
    core->rest = 0;
}

/* Whether a few spans or events should wait for more, to share a frame's overhead. */
PERF_INLINE bool perf_may_wait(const perf_core *core, uint32_t last_sent_at)
{
    const uint32_t waits_in_period = 8;
    const uint32_t polls_to_give_up = 4;
    return core->polled_at - last_sent_at < perf_report_period(core) / waits_in_period &&
           core->still_polls < polls_to_give_up && core->polling == PERF_POLLING;
}

/* With a session file nothing need be lost: a queue that is filling is written out at once. */
PERF_INLINE void perf_make_room(const perf_core *core, bool filling)
{
    if (PERF_DESKTOP && core->after_stop != NULL && filling) {
        PERF_Poll();
    }
}

void perf_pack_round(perf_core *core);
void perf_pack_spans(perf_core *core);

#endif
