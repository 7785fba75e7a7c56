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
static uint32_t perf_add_to_figures(perf_counter *counter, const perf_entry *span)
{
    perf_totals *const totals = &counter->totals;
    const uint64_t elapsed = span->elapsed;
    const bool recursive = (span->place & PERF_PLACE_RECURSIVE) != 0;
    const bool is_long = elapsed > UINT32_MAX;
    const uint32_t capped = is_long ? UINT32_MAX : (uint32_t)elapsed;
    const bool missed = counter->budget != 0 && elapsed > counter->budget;
    const bool past_limit = counter->limit - 1 < capped;

    const uint32_t mask = perf_port_mask();
#if PERF_HISTORY_SIZE > 0
    counter->history[totals->calls % PERF_HISTORY_SIZE] = capped;
#endif
    if (recursive) {
        perf_add(&totals->recursive, elapsed);
    }
    perf_add(&totals->not_net, recursive ? elapsed : span->foreign);
    perf_add(&totals->calls, 1);
    perf_add(&totals->sum, elapsed);
    perf_add(&totals->inner, span->inner);
    if (elapsed < totals->recent_min || totals->recent_min > totals->recent_max) {
        totals->recent_min = elapsed;
    }
    if (elapsed > totals->recent_max) {
        totals->recent_max = elapsed;
    }
    if (PERF_FAST_PATH && is_long) {
        counter->limit = 0;
    }
    if (missed && ++counter->misses_low == 0) {
        counter->misses_high++;
    }
    perf_port_unmask(mask);

    if (past_limit) {
        perf_update_limit(counter);
    }
    return missed ? PERF_RANK_MISS : past_limit ? PERF_RANK_OUTLIER : PERF_RANK_ORDINARY;
}

#if PERF_SPANS

PERF_OUT_OF_LINE static void perf_offer(perf_core *core, perf_entry *span, uint32_t rank)
{
    span->place |= span->foreign != 0 ? PERF_PLACE_FOREIGN : 0;
    /* By the low words alone: to mistake a long span costs nothing but its flag. */
    const bool encloses = span->end - core->spike_at < (uint32_t)span->elapsed;

    const uint32_t mask = perf_port_mask();
    bool joins = encloses && core->after_spike == 0;
    if (rank > core->spike_rank) {
        core->spike_rank = rank;
        /* A miss around an outlier that is still held keeps that outlier, which is likely its cause. */
        if (!joins || core->held->head == core->held->tail) {
            joins = false;
            core->spike_at = span->end;
            core->after_spike = PERF_RING_SIZE / 4;
        }
    }
    perf_ring *const ring = joins ? core->held : core->ring;
    ring->entries[ring->head++ % PERF_RING_SIZE] = *span;
    if (core->after_spike != 0 && --core->after_spike == 0) {
        core->ring = core->held;
        core->held = ring;
    }
    perf_restamp(core);
    perf_port_unmask(mask);
}

#endif

void perf_record_span(perf_core *core, perf_entry *span)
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
    if (counter->open < PERF_OPEN_DISABLED && core->status.hertz != 0) {
        perf_entry span = {counter, 0, 0, 0, end - start, end - start, end - start};
        perf_set_end(&span, end);
        perf_record_span(core, &span);
    }
}

#endif
