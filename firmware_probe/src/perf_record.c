/* A spike lets a quarter of a ring follow, and then the ring changes places with the held one, which is sent first.
 * Spans that are open at that moment join it there as they end. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_record.h"

#define PERF_SPANS_AFTER_SPIKE (PERF_RING_SIZE < 0x8000 ? PERF_RING_SIZE / 4 : 0x2000)

void perf_add_to_slot(perf_slot *slot, const perf_ticks *not_self, const perf_ticks *preempted)
{
    uint64_t sum = *not_self + perf_join(slot->not_self, slot->not_self_high);
    slot->not_self = (uint32_t)sum;
    slot->not_self_high = (perf_high)(sum >> 32);
    sum = *preempted + perf_join(slot->preempted, slot->preempted_high);
    slot->preempted = (uint32_t)sum;
    slot->preempted_high = (perf_high)(sum >> 32);
}

PERF_INLINE uint32_t perf_capped(uint64_t ticks)
{
    return ticks >> 32 == 0 ? (uint32_t)ticks : UINT32_MAX;
}

#if PERF_HISTOGRAM
/* The inner buckets end at about a fifth of a second, unless a counter's first call lies outside them. They end before
 * 2^32 in any case. */
PERF_INLINE uint8_t perf_choose_shift(uint32_t hertz, uint32_t first_call)
{
    const int first = 31 - (int)perf_leading_zeros(first_call);
    int shift = 31 - (PERF_BUCKETS + 1) - (int)perf_leading_zeros(hertz);
    shift = shift > first - (PERF_BUCKETS - 1) ? shift : first - (PERF_BUCKETS - 1);
    shift = shift < first ? shift : first - 1;
    return (uint8_t)(shift > 0 ? shift : 0);
}
#endif

/* Returns the span's rank. */
PERF_INLINE unsigned perf_add_to_figures(perf_core *core, perf_timing *timing, const perf_ended_span *span)
{
#if PERF_MAX_PERIODS > 0
    unsigned rank = core->check_period != NULL ? core->check_period(timing, span) : (unsigned)PERF_RANK_ORDINARY;
#else
    unsigned rank = PERF_RANK_ORDINARY;
#endif
    perf_counter *const counter = perf_counter_of(timing);
    const uint32_t capped = perf_capped(span->elapsed);
    const uint32_t mask = perf_port_mask();
#if PERF_SPANS
    if (timing->calls >= PERF_CALLS_BEFORE_OUTLIERS && timing->extremes_high[PERF_EARLIER_MAX] == 0 &&
        timing->extremes[PERF_EARLIER_MAX] - 1 < capped / 2) {
        rank |= PERF_RANK_OUTLIER;
        /* A crash often follows a spike, and a report reaches the host sooner than a whole capture. */
        core->round.due = true;
    }
#endif
    if (timing->budget != 0 && capped > timing->budget) {
        rank = PERF_RANK_MISS;
    }
#if PERF_HISTOGRAM
    uint16_t *bucket = NULL;
    if (counter != NULL) {
        if ((timing->calls | timing->calls_high) == 0) {
            counter->shift = perf_choose_shift(core->hertz, capped);
        }
        const uint32_t scaled = capped >> counter->shift;
        bucket = scaled >> PERF_BUCKETS == 0 ? perf_bucket(counter, scaled) : counter->buckets;
    }
#endif
    /* A report is kept only if `calls` did not change while it was read, so all that follows changes together. */
    if (PERF_FAST_PATH) {
        perf_port_pause(mask);
    }
    perf_add_to_total(&timing->sum, span->elapsed);
    const perf_ticks *not_net = &span->preempted;
    if (counter != NULL) {
#if PERF_RECURSION
        if ((span->tag & PERF_ENTRY_FLAG(PERF_PLACE_RECURSIVE)) != 0) {
            not_net = &span->elapsed;
            perf_add(&counter->recursive, *not_net);
        }
#endif
        perf_add_to_total(&counter->not_self, span->not_self);
        if (rank == PERF_RANK_MISS && ++counter->misses == 0) {
            counter->misses_high++;
        }
#if PERF_HISTOGRAM
        ++*bucket;
#endif
#if PERF_HISTORY_SIZE > 0
        counter->history[perf_join(timing->calls, timing->calls_high) % PERF_HISTORY_SIZE] = capped;
#endif
    }
    perf_add_to_total(&timing->not_net, *not_net);
    perf_add_low(&timing->calls, &timing->calls_high, 1);
#if PERF_FAST_PATH
    timing->limit = 0;
#endif
    perf_widen_extremes(timing, PERF_RECENT_MIN, span->elapsed);
#if PERF_SPANS
    /* So that the next span of this length is no outlier. */
    perf_port_pause(mask);
    perf_widen_extremes(timing, PERF_EARLIER_MIN, span->elapsed);
#endif
    perf_port_unmask(mask);
    (void)core;
    return rank;
}

#if PERF_SPANS

/* Returns whether a capture began. */
PERF_INLINE bool perf_queue_span(perf_core *core, const perf_ended_span *span, unsigned rank)
{
    const uint32_t mask = perf_port_mask();
    /* The held ring may be lent to the output. */
    const bool can_hold = core->ready <= PERF_FRAME_SIZE;
    /* By the low words alone: to mistake a long span costs nothing but its flag. */
    bool joins = (uint32_t)span->end - core->spike_at < (uint32_t)span->elapsed && core->after_spike == 0 && can_hold;
    bool begins = false;
    if (rank > core->spike_rank && can_hold) {
        core->spike_rank = (uint8_t)rank;
        /* A miss that overlaps a capture keeps it, as it is likely to hold the cause. */
        begins = !joins || core->held->head == core->held->tail;
        joins = !begins;
        core->after_spike = (uint16_t)(begins ? PERF_SPANS_AFTER_SPIKE : 0);
    }
    perf_ring *const ring = joins ? core->held : core->ring;
    if (core->after_spike != 0 && --core->after_spike == 0) {
        core->ring = core->held;
        core->held = ring;
        core->spike_at = (uint32_t)span->end;
    }
    perf_port_pause(mask);

    const uint64_t age = core->time - span->end;
    const bool is_long = span->elapsed >> 32 != 0;
    const bool is_full = is_long || span->not_self != 0;
    if (age >= PERF_QUARTER) {
        /* Its task was preempted for so long that the reading would be mistaken. */
        core->spans_dropped = true;
    } else {
        perf_push_entry(ring,
                        span->tag | PERF_ENTRY_FORM(is_full ? PERF_FORM_FULL : PERF_FORM_PLAIN) |
                            (is_long ? PERF_ENTRY_FLAG(PERF_PLACE_LONG) : 0),
                        core->reading - (uint32_t)age, (uint32_t)span->elapsed);
        if (is_full) {
            perf_push_entry(ring, 0, (uint32_t)span->not_self, (uint32_t)span->preempted);
        }
        if (is_long) {
            perf_push_entry(ring, 0, (uint32_t)(span->not_self >> 32), (uint32_t)(span->preempted >> 32));
            perf_push_entry(ring, 0, (uint32_t)(span->elapsed >> 32), 0);
        }
    }
    perf_port_unmask(mask);
    return begins;
}

#endif

/* It is apart from the figures, so that the two do not need stack at once. */
PERF_OUT_OF_LINE static void perf_pass_on(perf_core *core, const perf_ended_span *span, unsigned rank)
{
#if PERF_SPANS
    const bool capture_began = perf_queue_span(core, span, rank);
#else
    const bool capture_began = false;
#endif
    perf_after_stop(core);
#if PERF_FAST_PATH
    if (capture_began) {
        /* The spans around and after the spike must come this way too. */
        for (perf_counter *counter = core->counters; counter != core->counters + PERF_MAX_COUNTERS; counter++) {
            counter->timing.limit = 0;
        }
        perf_widen_open_spans(core, 0);
    }
#endif
    (void)span;
    (void)rank;
    (void)capture_began;
}

void perf_record_span(perf_core *core, perf_timing *timing, perf_ended_span *span)
{
    if (span->elapsed > span->end - core->trusted_at ||
        (PERF_CORES > 1 && (span->tag & PERF_ENTRY_FLAG(PERF_PLACE_DOUBTFUL)) != 0)) {
        span->tag |= PERF_SPANS ? PERF_ENTRY_FLAG(PERF_PLACE_DOUBTFUL) : 0;
        perf_set_mark(&timing->doubtful);
    }
    span->tag |= PERF_SPANS ? timing->id : 0;
    const unsigned rank = perf_add_to_figures(core, timing, span);
    perf_update_limit(core, timing);
    if (PERF_SPANS || PERF_DESKTOP) {
        perf_pass_on(core, span, rank);
    }
}

void perf_record_between(perf_core *core, perf_counter *counter, const perf_instant *start, const perf_instant *end)
{
    if (perf_is_enabled(counter) && core->hertz != 0) {
        bool doubtful = false;
        const uint64_t elapsed = perf_ticks_between(start, end, &doubtful);
        perf_ended_span span;
        span.end = end->time;
        span.elapsed = elapsed < PERF_LONGEST - UINT32_MAX ? elapsed : PERF_LONGEST - UINT32_MAX - 1;
        span.not_self = span.elapsed;
        span.preempted = span.elapsed;
        if (elapsed != span.elapsed) {
            perf_set_mark(&counter->timing.doubtful);
        }
        span.tag = doubtful ? PERF_ENTRY_FLAG(PERF_PLACE_DOUBTFUL) : 0;
        perf_record_span(core, &counter->timing, &span);
    }
}

#endif
