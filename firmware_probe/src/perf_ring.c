#include "perf_probe.h"

#if PERF_ENABLED && PERF_SPANS

#include "perf_ring.h"

void perf_push_entry(perf_ring *ring, perf_entry_tag tag, uint32_t first, uint32_t second)
{
    (void)perf_set_entry(ring, ring->head++, tag, first, second);
}

void perf_mark_time(const perf_core *core, perf_entry_tag mark)
{
    for (perf_ring *ring = core->ring;; ring = core->held) {
        if (ring->head != ring->tail && ring->head != ring->mark_end) {
            perf_push_entry(ring, mark | PERF_ENTRY_PLACE((uint32_t)(core->time >> 32)), core->reading,
                            (uint32_t)core->time);
        }
#ifdef PERF_RETAIN
        ring->earlier_mark_end = ring->mark_end;
#endif
        ring->mark_end = ring->head;
        if (ring == core->held) {
            return;
        }
        mark = PERF_ENTRY_TIME_MARK;
    }
}

#endif
