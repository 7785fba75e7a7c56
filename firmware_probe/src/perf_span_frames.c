/* Packs the rings' spans into frames. It reads a ring unmasked, and stops at an entry that was overwritten meanwhile.
 */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_SPANS

#include "perf_clock.h"
#include "perf_frame.h"
#include "perf_ring.h"
#include "perf_span_frames.h"

enum {
    PERF_BATCH = PERF_RING_SIZE < 64 ? PERF_RING_SIZE / 4 * 3 : 32,
    /* After an overrun, so many more are dropped, or the next stop would overwrite the entry that is being read. */
    PERF_OVERRUN_MARGIN = PERF_RING_SIZE / 4,
    PERF_MAX_SPAN_SIZE = 5 + 3 + 8 * 5,
    PERF_SPAN_BYTES = PERF_SHORT_FRAMES ? 38 : PERF_FRAME_END - PERF_MAX_SPAN_SIZE
};

/* A low byte and a number with the rest, so that two bytes hold 15 bits. That suits most spans. */
PERF_INLINE uint8_t *perf_put_ticks(uint8_t *at, uint32_t ticks)
{
    *at = (uint8_t)ticks;
    return perf_put_word_inline(at + 1, ticks >> 8);
}

PERF_INLINE uint8_t *perf_put_two_times(uint8_t *at, uint32_t first, uint32_t second)
{
#if PERF_UNALIGNED_WORDS
    if (!PERF_RARELY((first | second) > 0x7FFF)) {
        const uint32_t both = first | second << 16;
        __builtin_memcpy(at, &both, sizeof both);
        return at + sizeof both;
    }
#endif
    return perf_put_ticks(perf_put_ticks(at, first), second);
}

/* Packs the entries up to `stop`, whose readings are all at or before `reading`. Each span is coded against the one
 * before: a plain one starts soon after that has ended, and a parent ends soon after its last child. If the ring
 * overtakes this, the last span may lack its further entries, and the host leaves it out. */
PERF_INNER_LOOP static uint8_t *perf_put_spans(uint8_t *at, perf_ring *ring, uint32_t stop, uint32_t reading,
                                               const uint8_t *end)
{
    perf_entry_tag place = 0; /* Above the form, as in a tag. */
    uint32_t index = ring->tail;
    do {
        const perf_entry *entry = perf_entry_at(ring, index);
        PERF_KEEP(entry);
        const perf_entry_tag tag = entry->tag;
        uint32_t first = entry->first;
        const uint32_t second = entry->second;
        PERF_COMPILER_BARRIER();
        if (PERF_RARELY(ring->head - index > PERF_RING_ENTRIES)) {
            break;
        }
        if (!PERF_RARELY(tag == 0)) {
            if (PERF_RARELY(at >= end)) {
                break;
            }
            const uint32_t change = (uint32_t)((tag ^ place) >> PERF_ID_BITS);
            uint32_t head = ((uint32_t)(perf_id)tag - 1) << PERF_FORM_BITS;
            const uint32_t distance = first - reading;
            reading = first;
            first = distance - second;
            if (PERF_RARELY(change != 0)) {
                const uint32_t form = change % (1 << PERF_FORM_BITS);
                if (form != PERF_FORM_OWN_CONTEXT && change != form) {
                    place ^= (perf_entry_tag)(change - form) << PERF_ID_BITS;
                    at = perf_put_word_inline(at, change | PERF_FORM_NEW_PLACE);
                }
                head |= form;
                first = form != PERF_FORM_PLAIN ? distance : first;
            }
            at = perf_put_word_inline(at, head);
        }
        at = perf_put_two_times(at, first, second);
    } while (++index != stop);
    ring->tail = index;
    return at;
}

void perf_pack_spans(perf_core *core)
{
    const bool captured = core->held->head != core->held->tail;
    perf_ring *const ring = captured ? core->held : core->ring;
    const uint32_t waiting = ring->head - ring->tail;
    if (waiting == 0 || (!captured && waiting < PERF_BATCH && perf_may_wait(core, core->spans_sent_at))) {
        return;
    }
    const uint32_t mask = perf_port_mask();
    uint64_t time = perf_advance_clock(core, perf_read_clock());
    uint32_t reading = core->reading;
    uint32_t stop = ring->head;
    const uint32_t mark_end = ring->mark_end;
    perf_port_unmask(mask);
    perf_begin_frame(core, time);
    const uint64_t now = time;

    uint32_t tail = ring->tail;
    if (stop - tail > PERF_RING_ENTRIES) {
        tail = stop - (PERF_RING_ENTRIES - PERF_OVERRUN_MARGIN);
        core->spans_dropped = true;
    }
    /* Passes what is left of overwritten spans, and all before a step. Stops at a time mark. */
    for (uint32_t index = tail; index != stop && (index == tail || (int32_t)(mark_end - index) > 0); index++) {
        const perf_entry *const entry = perf_entry_at(ring, index);
        const perf_entry_tag tag = entry->tag;
        if ((perf_id)tag != 0) {
            continue;
        }
        if ((tag & PERF_ENTRY_STEP_MARK) != 0) {
            core->spans_dropped = true;
            tail = index;
        }
        if (index == tail) {
            tail++;
        } else if (tag != 0) {
            time = (uint64_t)(tag >> (PERF_ID_BITS + PERF_FORM_BITS)) << 32 | entry->second;
            reading = entry->first;
            stop = index;
            break;
        }
    }
    ring->tail = tail;
    if (tail != stop) {
        core->spans_sent_at = core->polled_at;
        uint8_t *at = perf_begin_record(core, PERF_RECORD_SPANS, PERF_MAX_COUNTERS, 0);
        *at++ = (uint8_t)(core->spans_dropped * PERF_SPANS_AFTER_GAP | captured * PERF_SPANS_CAPTURED |
                          (PERF_ID_BITS == 16) * PERF_SPANS_WIDE_IDS);
        *at++ = sizeof(perf_slot);
        at = perf_put_number(at, now - time);
        perf_end_record(core, perf_put_spans(at, ring, stop, reading, core->frame + PERF_SPAN_BYTES));
        core->spans_dropped = false;
    }
    perf_seal_frame(core);
}

#endif
