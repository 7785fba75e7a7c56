/* Rounds of reports. An item that finds no room sets `core->frame_full`, and is tried again in the next frame. */
#ifndef PERF_REPORT_H
#define PERF_REPORT_H

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_frame.h"

PERF_INLINE uint32_t perf_round_rest(const perf_core *core)
{
#if PERF_DIAGNOSTICS
    return core->round.rest;
#else
    return perf_round_period(core);
#endif
}

PERF_INLINE bool perf_round_is_due(const perf_core *core)
{
    return core->round.step != 0 || core->round.due || core->polled_at - core->round.rest_from >= perf_round_rest(core);
}

/* Packs the next frame of the round that is under way, or the first of a new one. */
void perf_pack_round(perf_core *core);

/* Drops the present round, and makes another due at once. */
PERF_INLINE void perf_restart_round(perf_core *core, bool everything)
{
    core->round.step = 0;
    core->round.due = true;
    core->round.everything = everything;
}

/* Returns true, as an item of a round does. */
bool perf_put_report(perf_core *core, perf_timing *timing);

/* `start` is in the core's time. Here a place is the context's id above the depth. */
void perf_put_open_span(perf_core *core, perf_id id, uint32_t place, uint64_t start);

/* Entered masked, with the state before in `mask`, which it restores. It widens the slot. */
PERF_INLINE void perf_put_slot(perf_core *core, perf_slot *slot, perf_id id, uint32_t place, uint32_t mask)
{
    perf_widen_slot(core, slot, 0);
    const uint64_t start = perf_join(slot->start, slot->start_high);
    perf_port_unmask(mask);
    perf_put_open_span(core, id, place, start);
}

/* Puts the span at `depth` of the processor's thread stack. Returns false if there is none. */
bool perf_put_stack_item(perf_core *core, perf_processor *processor, unsigned depth);

#endif
