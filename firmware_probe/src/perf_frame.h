/* Packing a frame. It runs inside a poll, with interrupts on, and never twice at once on a core. */
#ifndef PERF_FRAME_H
#define PERF_FRAME_H

#include "perf_state.h"

/* A frame's length when its records fill it. The check and a zero follow. */
enum { PERF_FRAME_END = PERF_FRAME_SIZE - PERF_WIRE_CHECK_SIZE - 1 };

uint32_t perf_crc(const uint8_t *bytes, unsigned count);

void perf_begin_frame(perf_core *core, uint64_t time);

/* Leaves the frame's size in `core->length`, which is 0 if it has no record. */
void perf_seal_frame(perf_core *core);

/* A record is its type, its length and its fields, of which the first is usually a key. This returns where the others
 * go. If there is no room for `size` more bytes, it returns null and sets `core->frame_full`. */
uint8_t *perf_begin_record(perf_core *core, perf_record_type type, uint32_t first, unsigned size);
void perf_end_record(perf_core *core, const uint8_t *end);

/* These return the end of what they wrote: at most 5 and 10 bytes. */
PERF_INLINE uint8_t *perf_put_word_inline(uint8_t *at, uint32_t number)
{
    for (; PERF_RARELY(number > 0x7F); number >>= 7) {
        *at++ = (uint8_t)(number | 0x80);
    }
    *at++ = (uint8_t)number;
    return at;
}

uint8_t *perf_put_word(uint8_t *at, uint32_t number);
uint8_t *perf_put_number(uint8_t *at, uint64_t number);

/* The most that a record with a text takes besides. */
enum { PERF_TEXT_RECORD_SIZE = 13 };

/* Whole records. */
void perf_put_record(perf_core *core, perf_record_type type, const uint32_t *numbers, unsigned count);
void perf_put_text_record(perf_core *core, perf_record_type type, uint32_t first, uint32_t second, const char *text,
                          unsigned length);

/* Whether a few spans or events should wait for more, to share a frame's overhead. */
PERF_INLINE bool perf_may_wait(const perf_core *core, uint32_t last_sent_at)
{
    const uint32_t waits_in_period = 8;
    const uint32_t polls_to_give_up = 4;
    return core->polled_at - last_sent_at < perf_round_period(core) / waits_in_period &&
           core->still_polls < polls_to_give_up && core->polling == PERF_POLLING;
}

#endif
