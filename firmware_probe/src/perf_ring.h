/* Writing to the rings of ended spans. Call all of this masked.
 *
 * A span's entry has its tag, the clock's reading at its end, and its elapsed time. The tag holds, from the low end,
 * the id, the form and the place, as on the wire. In the full form one more entry has the time that is not self and the
 * preempted time. A long span has two more again, with the upper halves. Those entries have the tag 0. */
#ifndef PERF_RING_H
#define PERF_RING_H

#include "perf_state.h"

#define PERF_ENTRY_FORM(form) ((perf_entry_tag)(form) << PERF_ID_BITS)
#define PERF_ENTRY_PLACE(place) ((perf_entry_tag)(place) << (PERF_ID_BITS + PERF_FORM_BITS))
#define PERF_ENTRY_FLAG(flag) PERF_ENTRY_PLACE((uint32_t)(flag) << (PERF_OFFSET_BITS + PERF_ID_BITS))
#define PERF_ENTRY_OWN_PLACE(id) PERF_ENTRY_PLACE((uint32_t)(id) << PERF_OFFSET_BITS)

/* A time mark says what time a reading stands for, for the entries before it. It holds the reading and the low half of
 * the time, and its place is the upper half. It has no id. If the clock has stepped, the entries before it
 * cannot be placed in time, and are dropped. */
#define PERF_ENTRY_TIME_MARK PERF_ENTRY_FORM(1)
#define PERF_ENTRY_STEP_MARK PERF_ENTRY_FORM(2)

/* A kernel event has this id, which no counter or task can have. */
#define PERF_KERNEL_ID ((perf_id)-1)

#if PERF_SPANS

PERF_INLINE perf_entry *perf_entry_at(perf_ring *ring, uint32_t index)
{
    return &ring->entries[index % PERF_RING_ENTRIES];
}

PERF_INLINE perf_entry *perf_set_entry(perf_ring *ring, uint32_t index, perf_entry_tag tag, uint32_t first,
                                       uint32_t second)
{
    perf_entry *const entry = perf_entry_at(ring, index);
    entry->tag = tag;
    entry->first = first;
    entry->second = second;
    return entry;
}

/* For the fast path. A span takes the first tag if all its time is its own, and else the second. */
PERF_INLINE void perf_push_span(perf_ring *ring, perf_entry_tag tag, perf_entry_tag full_tag, uint32_t end,
                                uint32_t elapsed, uint32_t not_self, uint32_t preempted)
{
    uint32_t head = ring->head;
    perf_entry *const entry = perf_set_entry(ring, head, tag, end, elapsed);
    if (not_self != 0) {
        entry->tag = full_tag | PERF_ENTRY_FORM(PERF_FORM_FULL);
        (void)perf_set_entry(ring, ++head, 0, not_self, preempted);
    }
    ring->head = head + 1;
}

void perf_push_entry(perf_ring *ring, perf_entry_tag tag, uint32_t first, uint32_t second);

/* Puts this mark after the unsent entries, and a time mark after those that are held. */
void perf_mark_time(const perf_core *core, perf_entry_tag mark);

#endif
#endif
