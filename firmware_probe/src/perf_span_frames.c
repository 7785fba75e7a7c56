/* Packs the rings' spans into frames. It reads a ring unmasked, and takes back an entry that was overwritten meanwhile.
 */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_SPANS

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_stream.h"

enum {
    PERF_BATCH = PERF_RING_SIZE < 64 ? PERF_RING_SIZE / 2 : 32,
    /* After an overrun, so many more are dropped, or the next stop would overwrite the entry that is being read. */
    PERF_OVERRUN_MARGIN = PERF_RING_SIZE / 8
};

/* Two bytes hold 15 bits, which suits most spans. */
static void perf_put_ticks(uint64_t ticks)
{
    perf_core *const core = perf_this_core();
    const unsigned at = core->length;
    if (PERF_FAST_PATH && ticks < 0x8000 && at + 2 <= PERF_FRAME_END) {
        core->frame[at] = (uint8_t)ticks;
        core->frame[at + 1] = (uint8_t)(ticks >> 8);
        core->length = at + 2;
        return;
    }
    perf_put_byte((unsigned)ticks);
    perf_put_number(ticks >> 8);
}

/* Codes the span against the one before, and returns the place to code the next against. */
PERF_OUT_OF_LINE static uint32_t perf_put_span(perf_core *core, const perf_entry *entry, uint32_t place,
                                               uint32_t previous_place)
{
    /* A parent ends soon after its last child, and any other span starts soon after the one before. */
    const uint64_t end = perf_widen(core, entry->stamp, entry->end);
    uint64_t distance = end - core->last_end;
    core->last_end = end;
    uint32_t head = PERF_SPAN_HAS_INNER;
    if (entry->inner == 0) {
        distance -= entry->elapsed;
        head = 0;
    }
    if (distance >> 63 != 0) {
        distance = ~distance;
        place |= PERF_PLACE_BACKWARD;
    }
    const uint32_t change = place ^ previous_place;
    head |= perf_key(core, entry->counter) << PERF_SPAN_KEY_SHIFT;
    perf_put_word(head | (change != 0 ? PERF_SPAN_NEW_PLACE : 0));
    if (change != 0) {
        perf_put_word(change);
    }
    perf_put_ticks(distance);
    perf_put_ticks(entry->elapsed);
    if ((head & PERF_SPAN_HAS_INNER) != 0) {
        perf_put_ticks(entry->inner);
    }
    if ((place & PERF_PLACE_FOREIGN) != 0) {
        perf_put_ticks(entry->foreign);
    }
    return place & ~(uint32_t)(PERF_PLACE_BACKWARD | PERF_PLACE_FOREIGN | PERF_PLACE_AFTER_GAP);
}

void perf_pack_spans(perf_core *core)
{
    perf_ring *ring = core->held;
    uint32_t flags = PERF_PLACE_CAPTURED;
    if (ring->head == ring->tail) {
        ring = core->ring;
        flags = 0;
    }
    const uint32_t head = ring->head;
    uint32_t tail = ring->tail;
    if (head == tail || (flags == 0 && head - tail < PERF_BATCH && perf_may_wait(core, core->spans_sent_at))) {
        return;
    }
    if (head - tail > PERF_RING_SIZE) {
        tail = head - (PERF_RING_SIZE - PERF_OVERRUN_MARGIN);
        flags |= PERF_PLACE_AFTER_GAP;
    }
    core->spans_sent_at = core->polled_at;
    perf_begin_frame(core);
    perf_put_byte(PERF_RECORD_SPANS);
    perf_put_byte(0);
    for (uint32_t place = 0; tail != head; tail++) {
        const unsigned length = core->length;
        const perf_entry *const entry = &ring->entries[tail % PERF_RING_SIZE];
        place = perf_put_span(core, entry, entry->place | flags, place);
        flags &= PERF_PLACE_CAPTURED;
        PERF_COMPILER_BARRIER();
        if (perf_frame_is_full(core) || ring->head - tail > PERF_RING_SIZE) {
            core->length = length;
            break;
        }
    }
    ring->tail = tail;
    perf_end_record(NULL, 0);
    perf_seal_frame(core);
}

#endif
