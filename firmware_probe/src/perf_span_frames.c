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
    PERF_OVERRUN_MARGIN = PERF_RING_SIZE / 8,
    PERF_MAX_SPAN_SIZE = 3 + 2 + 1 + 3 + 4 * 9
};

/* What the next span is coded against. */
typedef struct {
    uint64_t end;
    uint32_t place;
    uint32_t rare;
} perf_previous;

/* Two bytes hold 15 bits, which suits most spans. */
static void perf_put_ticks(perf_outbox *out, uint64_t ticks)
{
    out->bytes[out->length++] = (uint8_t)ticks;
    perf_put_number(out, ticks >> 8);
}

static void perf_put_span(perf_core *core, const perf_entry *entry, const perf_entry *high, perf_previous *previous)
{
    perf_outbox *const out = &core->out;
    const uint32_t place = entry->place;
    uint64_t elapsed = entry->elapsed;
    uint64_t inner = entry->inner;
    uint64_t foreign = entry->foreign;
    if ((place & PERF_PLACE_LONG) != 0) {
        elapsed |= (uint64_t)high->elapsed << 32;
        inner |= (uint64_t)high->inner << 32;
        foreign |= (uint64_t)high->foreign << 32;
    }
    /* A parent ends soon after its last child, and any other span starts soon after the one before. */
    const uint64_t end = perf_widen(core, entry->stamp, entry->end);
    uint64_t distance = end - previous->end - (inner != 0 ? 0 : elapsed);
    const uint32_t rare = previous->rare | (place >> PERF_PLACE_FLAGS_SHIFT & PERF_RARE_RECURSIVE);
    const uint32_t changes = place ^ previous->place;
    uint32_t detail = (changes >> PERF_PLACE_CONTEXT_SHIFT != 0 ? PERF_DETAIL_CONTEXT : 0) |
                      ((place & PERF_PLACE_FOREIGN) != 0 ? PERF_DETAIL_FOREIGN : 0) |
                      (rare != 0 ? PERF_DETAIL_RARE : 0);
    if (distance >> 63 != 0) {
        distance = 0 - distance;
        detail |= PERF_DETAIL_BACKWARD;
    }
    const bool detailed = (detail | (uint8_t)changes) != 0;
    perf_put_number(out, perf_key(core, entry->counter) << PERF_SPAN_KEY_SHIFT |
                             (inner != 0 ? PERF_SPAN_HAS_INNER : 0) | (detailed ? PERF_SPAN_HAS_DETAIL : 0));
    if (detailed) {
        perf_put_number(out, (uint32_t)(uint8_t)place << PERF_DETAIL_DEPTH_SHIFT | detail);
    }
    if (rare != 0) {
        perf_put_byte(out, rare);
    }
    if ((detail & PERF_DETAIL_CONTEXT) != 0) {
        perf_put_number(out, place >> PERF_PLACE_CONTEXT_SHIFT);
    }
    perf_put_ticks(out, distance);
    perf_put_ticks(out, elapsed);
    if (inner != 0) {
        perf_put_ticks(out, inner);
    }
    if ((detail & PERF_DETAIL_FOREIGN) != 0) {
        perf_put_ticks(out, foreign);
    }
    previous->end = end;
    previous->place = place;
    previous->rare &= PERF_RARE_CAPTURED;
}

void perf_pack_spans(perf_core *core)
{
    PERF_COMPILER_BARRIER();
    perf_ring *ring = core->held;
    perf_previous previous;
    previous.place = 0;
    previous.rare = PERF_RARE_CAPTURED;
    if (ring->head == ring->tail) {
        ring = core->ring;
        previous.rare = 0;
        const uint32_t waiting = ring->head - ring->tail;
        if (waiting == 0 || (waiting < PERF_BATCH && perf_may_wait(core, core->spans_sent_at))) {
            return;
        }
    }
    core->spans_sent_at = (uint32_t)core->polled_at;
    const uint32_t head = ring->head;
    uint32_t tail = ring->tail;
    if (head - tail > PERF_RING_SIZE) {
        tail = head - (PERF_RING_SIZE - PERF_OVERRUN_MARGIN);
        previous.rare |= PERF_RARE_AFTER_GAP;
    }
    perf_outbox *const out = &core->out;
    previous.end = perf_begin_frame(core);
    perf_put_record(out, PERF_RECORD_SPANS, NULL, 0, NULL, 0);
    const unsigned start = out->length;
    for (; tail != head && out->length <= PERF_FRAME_END - PERF_MAX_SPAN_SIZE; tail++) {
        const perf_entry *const entry = &ring->entries[tail % PERF_RING_SIZE];
        const unsigned length = out->length;
        if (entry->counter != NULL) {
            perf_put_span(core, entry, &ring->entries[(tail + 1) % PERF_RING_SIZE], &previous);
        }
        PERF_COMPILER_BARRIER();
        if (ring->head - tail > PERF_RING_SIZE) {
            out->length = length;
            break;
        }
    }
    ring->tail = tail;
    out->bytes[start - 1] = (uint8_t)(out->length - start);
    perf_seal_frame(core);
}

#endif
