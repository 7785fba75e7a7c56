/* What becomes of a span that left the fast path: its counter's figures, the ring, and the capture of spikes.
 *
 * A spike lets a quarter of a ring's spans follow, and then the ring changes places with the held one, which is sent
 * first. Spans that enclose the spike join it there as they end. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_span.h"

enum { PERF_RANK_ORDINARY, PERF_RANK_OUTLIER, PERF_RANK_MISS };

/* Returns the span's rank. */
static uint32_t perf_add_to_figures(perf_counter *counter, const perf_ended *span)
{
    perf_totals *const totals = &counter->totals;
    const uint64_t elapsed = span->elapsed;
    const bool recursive = (span->place & PERF_PLACE_RECURSIVE) != 0;
    const uint64_t not_net = recursive ? elapsed : span->foreign;
    const uint64_t again = recursive ? elapsed : 0;
    const bool missed = counter->budget != 0 && elapsed > counter->budget;
    const uint32_t limit = counter->limit;

    const uint32_t mask = perf_port_mask();
#if PERF_HISTORY_SIZE > 0
    counter->history[totals->calls % PERF_HISTORY_SIZE] = elapsed < UINT32_MAX ? (uint32_t)elapsed : UINT32_MAX;
#endif
    totals->calls++;
    totals->sum += elapsed;
    totals->inner += span->inner;
    totals->recursive += again;
    totals->not_net += not_net;
    if (elapsed < totals->recent_min || totals->recent_min > totals->recent_max) {
        totals->recent_min = elapsed;
    }
    if (elapsed > totals->recent_max) {
        totals->recent_max = elapsed;
    }
    if (elapsed > UINT32_MAX) {
        counter->limit = 0;
    }
    if (missed && ++counter->misses_low == 0) {
        counter->misses_high++;
    }
    perf_port_unmask(mask);

    if (missed) {
        return PERF_RANK_MISS;
    }
    if (elapsed < limit || limit == 0) {
        return PERF_RANK_ORDINARY;
    }
    perf_update_limit(counter);
    return PERF_RANK_OUTLIER;
}

#if PERF_SPANS

/* Call masked. */
static void perf_append(perf_ring *ring, const perf_entry *entry)
{
    perf_entry *const to = &ring->entries[ring->head++ % PERF_RING_SIZE];
    to->counter = entry->counter;
    to->place = entry->place;
    to->stamp = entry->stamp;
    to->end = entry->end;
    to->elapsed = entry->elapsed;
    to->inner = entry->inner;
    to->foreign = entry->foreign;
}

static void perf_offer(perf_core *core, const perf_ended *span, uint32_t rank)
{
    perf_entry low;
    low.counter = span->counter;
    low.place = span->place | (span->foreign != 0 ? PERF_PLACE_FOREIGN : 0);
    low.stamp = (uint32_t)(span->end >> PERF_EPOCH_BITS) << PERF_STAMP_EPOCH_SHIFT;
    low.end = (uint32_t)span->end;
    low.elapsed = (uint32_t)span->elapsed;
    low.inner = (uint32_t)span->inner;
    low.foreign = (uint32_t)span->foreign;
    perf_entry high;
    high.counter = NULL;
    high.place = high.stamp = high.end = 0;
    high.elapsed = (uint32_t)(span->elapsed >> 32);
    high.inner = (uint32_t)(span->inner >> 32);
    high.foreign = (uint32_t)(span->foreign >> 32);
    if (high.elapsed != 0) {
        low.place |= PERF_PLACE_LONG;
    }
    const bool encloses = span->end - core->spike_at < span->elapsed;

    uint32_t mask = perf_port_mask();
    perf_ring *const held = core->held;
    bool joins = encloses && core->after_spike == 0;
    if (rank > core->spike_rank) {
        core->spike_rank = rank;
        /* A miss around an outlier that is still held keeps that outlier, which is likely its cause. */
        if (!joins || held->head == held->tail) {
            joins = false;
            core->spike_at = span->end;
            core->after_spike = PERF_RING_SIZE / 4;
        }
    }
    perf_port_unmask(mask);

    mask = perf_port_mask();
    perf_ring *const ring = joins ? core->held : core->ring;
    perf_append(ring, &low);
    if (high.elapsed != 0) {
        perf_append(ring, &high);
    }
    if (!joins && core->after_spike != 0 && --core->after_spike == 0) {
        core->ring = core->held;
        core->held = ring;
    }
    perf_restamp(core);
    perf_port_unmask(mask);
}

#endif

void perf_record_span(perf_core *core, const perf_ended *span)
{
    const uint32_t rank = perf_add_to_figures(span->counter, span);
#if PERF_SPANS
    perf_offer(core, span, rank);
#else
    (void)core;
    (void)rank;
#endif
#if PERF_DESKTOP
    if (core->after_stop != NULL) {
        core->after_stop(core);
    }
#endif
}

void perf_record_elapsed(perf_core *core, perf_counter *counter, uint64_t start, uint64_t end)
{
    if (counter->open < PERF_OPEN_DISABLED && core->hertz != 0) {
        const perf_ended span = {counter, 0, end, end - start, end - start, end - start};
        perf_record_span(core, &span);
    }
}

#endif
