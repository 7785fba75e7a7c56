#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_report.h"

enum { PERF_STEP_REST, PERF_STEP_STATUS, PERF_STEP_FAULTS, PERF_STEP_OPEN_SPANS, PERF_STEP_COUNTERS, PERF_STEP_PARTS };

enum {
    /* On the wire, a number with an upper part. */
    PERF_WIDE_NUMBER_SIZE = (32 + 8 * sizeof(perf_high) + 6) / 7,
    PERF_MAX_REPORT_SIZE =
        1 + PERF_HISTOGRAM * (2 + 2 * PERF_BUCKETS) + 4 * 10 + (1 + PERF_EXTREMES) * PERF_WIDE_NUMBER_SIZE + 5 + 6 + 3,
    /* These bound the time of a poll. Any item counts 1. */
    PERF_WORK_PER_FRAME = 22,
    PERF_WORK_OF_REPORT = 10,
    PERF_MANY_COUNTERS = 32,
    /* Counters are sent in full, changed or not, in groups that take turns. A late host learns them in this way. */
    PERF_REFRESH_GROUP = 8,
    PERF_REFRESH_ROUNDS = 4,
    PERF_SLOW_REFRESH_ROUNDS = 16
};

PERF_INLINE bool perf_clock_lacks_tick(void)
{
#if PERF_PORT_USES_SYSTICK
    return perf_systick_lacks_tick();
#else
    return false;
#endif
}

/* It is the first record of its frame, so it always fits. */
PERF_INLINE void perf_put_status(perf_core *core)
{
    perf_health *const health = &core->health;
#if PERF_PORT_USES_SYSTICK
    health->status[PERF_STATUS_FLAGS] &= (perf_event_count)~PERF_FLAG_TICK_MISSING;
    if (perf_systick_lacks_tick()) {
        health->status[PERF_STATUS_FLAGS] |= PERF_FLAG_TICK_MISSING;
    }
#endif
    uint8_t *at = perf_begin_record(core, PERF_RECORD_STATUS, core->hertz, 0);
    for (unsigned field = 0; field < PERF_STATUS_FIELDS; field++) {
        at = perf_put_word(at, health->status[field]);
    }
#if PERF_DIAGNOSTICS
    at = perf_put_word(at, health->reading_before_step);
    at = perf_put_number(perf_put_number(at, health->poll_time), health->poll_time_in_code);
#endif
    perf_end_record(core, at);
}

/* Unmasked: a new fault at this moment garbles the name until the next round. */
PERF_INLINE void perf_put_fault(perf_core *core, unsigned kind)
{
    const perf_health *const health = &core->health;
    const unsigned index = PERF_FAULT_NAMES > 1 ? kind : 0;
    if (health->faults[kind] != 0) {
        perf_put_text_record(core, PERF_RECORD_FAULT, kind, health->faults[kind], health->fault_names[index],
                             health->fault_name_lengths[index]);
    }
}

/* From the highest bucket that is used to the lowest. */
PERF_INLINE uint8_t *perf_put_buckets(uint8_t *at, const perf_counter *counter)
{
    *at++ = 0;
#if PERF_HISTOGRAM
    if (counter != NULL && counter->timing.calls != 0) {
        const uint16_t *first = counter->buckets;
        const uint16_t *last = first + PERF_BUCKETS - 1;
        for (; *first == 0 && first != last; first++) {
        }
        for (; *last == 0 && first != last; last--) {
        }
        at[-1] = (uint8_t)(last - first + 1);
        *at++ = (uint8_t)(first - counter->buckets);
        *at++ = counter->shift;
        for (; first <= last; first++, at += 2) {
            const uint16_t count = *first;
            at[0] = (uint8_t)count;
            at[1] = (uint8_t)(count >> 8);
        }
    }
#endif
    (void)counter;
    return at;
}

/* The figures are read unmasked, and kept if no span ended meanwhile. Otherwise the frame counts as full. */
PERF_OUT_OF_LINE bool perf_put_report(perf_core *core, perf_timing *timing)
{
    perf_counter *const counter = perf_counter_of(timing);
    uint8_t *at = perf_begin_record(core, PERF_RECORD_REPORT, timing->id - 1u, PERF_MAX_REPORT_SIZE);
    if (at == NULL) {
        return true;
    }
#if defined(__AVR__) && !PERF_SPANS
    /* To spare the stack, the numbers wait at the end of the frame. The record has room for the longest form of each,
     * so it never reaches a number that is still to be read. */
    uint64_t *const report = core->memory.report.numbers;
#else
    uint64_t report[PERF_REPORT_FIELDS];
#endif
    const uint32_t version = timing->calls + core->resets;
    PERF_COMPILER_BARRIER();
    at = perf_put_buckets(at, counter);
    perf_read_figures(timing, report);

    const uint32_t mask = perf_port_mask();
    if (version != timing->calls + core->resets) {
        core->frame_full = true;
        perf_port_unmask(mask);
        return true;
    }
    for (unsigned which = PERF_RECENT_MIN; which <= PERF_RECENT_MAX; which++) {
        if ((report[PERF_REPORT_RECENT_MIN + which] < report[PERF_REPORT_EARLIER_MIN + which]) ==
            (which == PERF_RECENT_MIN)) {
            timing->extremes[PERF_EARLIER_MIN + which] = timing->extremes[which];
            timing->extremes_high[PERF_EARLIER_MIN + which] = timing->extremes_high[which];
        }
    }
    perf_forget_extremes(timing, PERF_RECENT_MIN);
    if (perf_clock_lacks_tick() && timing->calls != 0) {
        perf_set_mark(&timing->doubtful);
    }
    if (core->add_reset_extremes != NULL) {
        core->add_reset_extremes(timing, report);
    }
    perf_port_unmask(mask);
    perf_update_limit(core, timing);

    for (const uint64_t *field = report; field != report + PERF_REPORT_FIELDS; field++) {
        at = perf_put_number(at, *field);
    }
    *at++ = timing->doubtful;
    if (counter != NULL) {
        *at++ = counter->incomplete;
        *at++ = !perf_is_enabled(counter);
    }
    /* A field that is missing reads as 0. This stops at the calls, or without any at a min. */
    while (PERF_DIAGNOSTICS && at[-1] == 0) {
        at--;
    }
    perf_end_record(core, at);
    core->round.work = (uint8_t)(core->round.work + (PERF_DIAGNOSTICS ? PERF_WORK_OF_REPORT : 0));
    return true;
}

#if PERF_EVENT_COUNTERS
PERF_OUT_OF_LINE static void perf_put_event_counts(perf_core *core, const perf_counter *counter)
{
    uint64_t numbers[1 + PERF_EVENT_KINDS];
    const uint32_t mask = perf_port_mask();
    for (unsigned index = 0; index <= PERF_EVENT_KINDS; index++) {
        numbers[index] = counter->events[index];
    }
    perf_port_unmask(mask);
    uint8_t *at = numbers[0] == 0 ? NULL
                                  : perf_begin_record(core, PERF_RECORD_EVENT_COUNTS, counter->timing.id - 1u,
                                                      10 * (1 + PERF_EVENT_KINDS));
    if (at != NULL) {
        for (unsigned index = 0; index <= PERF_EVENT_KINDS; index++) {
            at = perf_put_number(at, numbers[index]);
        }
        perf_end_record(core, at);
    }
}
#endif

void perf_put_open_span(perf_core *core, perf_id id, uint32_t place, uint64_t start)
{
    uint8_t *const at = PERF_DIAGNOSTICS ? perf_begin_record(core, PERF_RECORD_OPEN_SPAN, id - 1u, 5 + 10) : NULL;
    if (at != NULL) {
        perf_end_record(core, perf_put_number(perf_put_word(at, place), start - core->origin));
    }
}

bool perf_put_stack_item(perf_core *core, perf_processor *processor, unsigned depth)
{
    const uint32_t mask = perf_port_mask();
    const perf_stack *const stack = perf_thread_stack(processor);
    const uint32_t top_place = perf_place(stack, stack->top + 1);
    const uint32_t below_top = top_place % (1 << PERF_OFFSET_BITS) - depth * (uint32_t)sizeof(perf_slot);
    if ((int32_t)below_top <= 0) {
        perf_port_unmask(mask);
        return false;
    }
    perf_slot *const slot = (perf_slot *)(void *)((char *)(stack->top + 1) - below_top);
    perf_put_slot(core, slot, (perf_id)slot->tag, (top_place >> PERF_OFFSET_BITS) << PERF_OPEN_CONTEXT_SHIFT | depth,
                  mask);
    return true;
}

PERF_INLINE bool perf_needs_refresh(const perf_round *round, unsigned key)
{
    const unsigned rounds =
        PERF_MAX_COUNTERS > PERF_MANY_COUNTERS && round->slow ? PERF_SLOW_REFRESH_ROUNDS : PERF_REFRESH_ROUNDS;
    return round->everything || ((key / PERF_REFRESH_GROUP + round->number) & (rounds - 1)) == 0;
}

/* Puts one short record for a run of counters that need no report. Returns false if the present one needs one. */
PERF_INLINE bool perf_put_unchanged(perf_core *core)
{
    perf_round *const round = &core->round;
    unsigned count = 0;
    for (unsigned key = round->item; count < PERF_MAX_UNCHANGED && key < core->counter_count; key++, count++) {
        const perf_counter *const counter = &core->counters[key];
        if (counter->state >= PERF_NAME_DUE || perf_has_recent_calls(&counter->timing) ||
            perf_needs_refresh(round, key)) {
            break;
        }
    }
    uint8_t *const at = count != 0 ? perf_begin_record(core, PERF_RECORD_UNCHANGED, round->item, 1) : NULL;
    if (at != NULL) {
        *at = (uint8_t)count;
        perf_end_record(core, at + 1);
        round->item += count - 1;
    }
    return count != 0;
}

/* A counter's name and report may go in two frames. */
PERF_INLINE bool perf_put_counter_item(perf_core *core)
{
    perf_round *const round = &core->round;
    const unsigned key = round->item;
    if (key >= core->counter_count) {
        return false;
    }
    perf_counter *counter = &core->counters[key];
    PERF_KEEP(counter);
    if (!PERF_DIAGNOSTICS && !round->named) {
        perf_put_text_record(core, PERF_RECORD_NAME, key, perf_kind_of(counter), counter->name, counter->name_length);
        if (core->frame_full) {
            return true;
        }
    } else if (!round->named) {
        if (perf_put_unchanged(core)) {
            return true;
        }
        /* The flags are cleared first, so that a change during the packing sets them again. */
        const uint32_t mask = perf_port_mask();
        const unsigned state = counter->state;
        core->frame_full = core->length + counter->name_length > PERF_FRAME_END - PERF_TEXT_RECORD_SIZE;
        counter->state = (uint8_t)(core->frame_full ? state : state % PERF_NAME_DUE);
        perf_port_unmask(mask);
        if (core->frame_full) {
            return true;
        }
        if ((state & PERF_NAME_DUE) != 0 || perf_needs_refresh(round, key)) {
            perf_put_text_record(core, PERF_RECORD_NAME, key, state & PERF_KIND_MASK, counter->name,
                                 counter->name_length);
        }
    }
    if (PERF_SHORT_FRAMES && perf_frame(core)[0] != 0) {
        core->frame_full = true;
    } else if (perf_kind_of(counter) != PERF_KIND_VALUE) {
#if PERF_EVENT_COUNTERS
        perf_put_event_counts(core, counter);
#endif
        (void)perf_put_report(core, &counter->timing);
    }
    round->named = core->frame_full;
    return true;
}

/* Returns false past the last item of the present step or part. */
PERF_INLINE bool perf_put_item(perf_core *core)
{
    perf_round *const round = &core->round;
    switch (round->step) {
    case PERF_STEP_STATUS:
        perf_put_status(core);
        return false;
    case PERF_STEP_FAULTS:
        if (round->item == PERF_FAULT_NAMES) {
            return false;
        }
        /* With one place for a name, only the latest kind is sent. */
        perf_put_fault(core, PERF_FAULT_NAMES > 1 ? round->item : core->health.latest_fault);
        return true;
    case PERF_STEP_OPEN_SPANS:
        return PERF_DIAGNOSTICS && perf_put_stack_item(core, &core->processor, round->item);
    case PERF_STEP_COUNTERS:
        return perf_put_counter_item(core);
    default:
        return round->part->calls->put_item != NULL && round->part->calls->put_item(core, round->item);
    }
}

/* The next round waits as long as this one took, up to a second, which leaves half of a slow link to the spans. */
static void perf_end_round(perf_core *core)
{
    perf_round *const round = &core->round;
#if PERF_DIAGNOSTICS
    const uint32_t period = perf_round_period(core) << (core->counter_count >= PERF_MANY_COUNTERS);
    const uint32_t took = core->polled_at - round->rest_from;
    const uint32_t rest = took < period / 2 ? period - took : took;
    round->rest = rest < core->hertz ? rest : core->hertz;
    round->slow = PERF_MAX_COUNTERS > PERF_MANY_COUNTERS && took > period && core->counter_count > PERF_MANY_COUNTERS;
    round->number++;
#endif
    round->rest_from = core->polled_at;
    round->everything = false;
    round->step = PERF_STEP_REST;
#if PERF_SPANS
    if (core->held->head == core->held->tail) {
        core->spike_rank = 0;
    }
#endif
}

void perf_pack_round(perf_core *core)
{
    perf_round *const round = &core->round;
    if (round->step == PERF_STEP_REST) {
        round->due = false;
        round->named = false;
#if PERF_DIAGNOSTICS
        round->rest_from = core->polled_at;
#endif
        round->step = PERF_STEP_STATUS;
    }
    perf_begin_frame(core, perf_now(core));
    round->work = 0;
    while (!core->frame_full && (!PERF_DIAGNOSTICS || round->work++ < PERF_WORK_PER_FRAME) &&
           (!PERF_SHORT_FRAMES || perf_frame(core)[0] == 0)) {
        if (perf_put_item(core)) {
            round->item += !core->frame_full;
            continue;
        }
        round->item = 0;
        if (round->step == PERF_STEP_PARTS) {
            round->part = round->part->next;
        } else {
            round->part = core->parts;
            round->step++;
        }
        if (round->step == PERF_STEP_PARTS && round->part == NULL) {
            perf_end_round(core);
            break;
        }
    }
    perf_seal_frame(core);
}

#endif
