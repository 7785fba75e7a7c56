/* PERF_SetPeriod. The spans of such a counter take the slow path, which works out each start from the end. So other
 * counters pay nothing. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_control.h"
#include "perf_names.h"
#include "perf_record.h"
#include "perf_report.h"

#if PERF_MAX_PERIODS > 0

typedef struct {
    perf_id id; /* 0 in a free place. */
    uint32_t nominal;
    uint32_t tolerance;
    /* PERF_Init clears the rest. */
    bool started;
    bool too_far;       /* A period was too far from the reference for its square. */
    uint32_t reference; /* The nominal period when the first one ended. */
    uint32_t squares_high;
    uint64_t squares;
    uint64_t start; /* The latest. */
    uint64_t count;
    uint64_t late;
    uint64_t sum;
    /* The complement of a min and a max, since the boot and since the last report. So they start as zeros. */
    uint64_t extremes[4];
} perf_period;

/* Four words, a byte, the squares, two counts, the sum and the extremes. */
enum { PERF_PERIOD_SIZE = 4 * 5 + 1 + 10 + 2 * 8 + 9 + 4 * (32 + 8 * sizeof(perf_high) + 6) / 7 };

typedef struct {
    perf_part part;
    perf_period periods[PERF_MAX_PERIODS];
} perf_periods;

static perf_periods perf_core_periods[PERF_CORES];

static perf_period *perf_find_period(perf_id id)
{
    perf_period *const periods = perf_core_periods[PERF_THIS_CORE].periods;
    for (perf_period *period = periods; period != periods + PERF_MAX_PERIODS; period++) {
        if (period->id == id) {
            return period;
        }
    }
    return NULL;
}

/* Call masked. */
PERF_INLINE void perf_push_late_start(perf_core *core, const perf_period *period, uint64_t late_by)
{
#if PERF_SPANS
    const uint64_t age = core->time - period->start;
    if (age < PERF_QUARTER) {
        perf_push_entry(core->ring, PERF_KERNEL_ID | PERF_ENTRY_FORM(PERF_FORM_FULL), core->reading - (uint32_t)age,
                        PERF_KERNEL_LATE_START | (uint32_t)period->id << PERF_KERNEL_DETAIL_SHIFT);
        perf_push_entry(core->ring, 0, (uint32_t)late_by, (uint32_t)(late_by >> 32));
    }
#else
    (void)core;
    (void)period;
    (void)late_by;
#endif
}

PERF_OUT_OF_LINE static unsigned perf_add_period(perf_period *period, uint64_t ticks)
{
    const uint32_t mask = perf_port_mask();
    for (unsigned which = 0; which < 4; which++) {
        const uint64_t value = which % 2 == 0 ? ~ticks : ticks;
        if (value > period->extremes[which]) {
            period->extremes[which] = value;
        }
        perf_pause_on_core(mask);
    }
    if (period->count++ == 0) {
        period->reference = period->nominal;
    }
    period->sum += ticks;
    const uint64_t distance = ticks > period->reference ? ticks - period->reference : period->reference - ticks;
    period->too_far = period->too_far || distance >> 32 != 0;
    const uint64_t square = (uint64_t)(uint32_t)distance * (uint32_t)distance;
    period->squares += square;
    period->squares_high += period->squares < square;
    const bool late = ticks > (uint64_t)period->nominal + period->tolerance;
    if (late) {
        perf_pause_on_core(mask);
        period->late++;
        perf_push_late_start(perf_this_core(), period, ticks - period->nominal);
    }
    perf_port_unmask(mask);
    return late ? PERF_RANK_MISS : PERF_RANK_ORDINARY;
}

/* No period is taken across a fault of the clock, or from a span that overlaps a later one. */
static unsigned perf_check_period(perf_timing *timing, const perf_ended_span *span)
{
    perf_period *const period = perf_find_period(timing->id);
    if (period == NULL || period->nominal == 0 || (span->tag & PERF_ENTRY_FLAG(PERF_PLACE_RECURSIVE)) != 0) {
        return PERF_RANK_ORDINARY;
    }
    const uint64_t start = span->end - span->elapsed;
    const uint32_t mask = perf_port_mask();
    const uint64_t before = period->start;
    const bool counts = period->started && start >= before && before >= perf_this_core()->trusted_at;
    period->start = start > before ? start : before;
    period->started = true;
    perf_port_unmask(mask);
    return counts ? perf_add_period(period, start - before) : (unsigned)PERF_RANK_ORDINARY;
}

static bool perf_put_period(perf_core *core, unsigned item)
{
    if (item == PERF_MAX_PERIODS || perf_core_periods[PERF_THIS_CORE].periods[item].id == 0) {
        return false;
    }
    perf_period *const period = &perf_core_periods[PERF_THIS_CORE].periods[item];
    uint8_t *at = perf_begin_record(core, PERF_RECORD_PERIOD, period->id - 1u, PERF_PERIOD_SIZE);
    if (at == NULL) {
        return true;
    }
    const uint32_t mask = perf_port_mask();
    const uint64_t max = period->extremes[1];
    uint64_t numbers[] = {
        period->count,        period->late,        period->sum,       ~period->extremes[0], max,
        ~period->extremes[2], period->extremes[3], period->reference, period->squares,      period->squares_high};
    period->extremes[2] = 0;
    period->extremes[3] = 0;
    perf_port_unmask(mask);
    /* Without a period, a min has all its bits set. */
    numbers[3] = numbers[3] < max ? numbers[3] : max;
    numbers[5] = numbers[5] < max ? numbers[5] : max;
    at = perf_put_word(perf_put_word(at, period->nominal), period->tolerance);
    for (unsigned index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        at = perf_put_number(at, numbers[index]);
    }
    *at = period->too_far;
    perf_end_record(core, at + 1);
    core->round.work = (uint8_t)(core->round.work + 10);
    return true;
}

static void perf_restart_periods(perf_core *core)
{
    perf_period *const periods = perf_core_periods[core - perf_cores].periods;
    for (perf_period *period = periods; period != periods + PERF_MAX_PERIODS; period++) {
        perf_clear(&period->started, sizeof *period - offsetof(perf_period, started));
    }
}

static const perf_part_calls perf_period_calls = {perf_put_period, NULL, perf_restart_periods};

static bool perf_set_period(perf_core *core, perf_counter *counter, uint32_t ticks, uint32_t tolerance)
{
    const uint32_t mask = perf_port_mask();
    perf_period *period = perf_find_period(counter->timing.id);
    period = period != NULL || ticks == 0 ? period : perf_find_period(0);
    if (period != NULL) {
        period->id = counter->timing.id;
        perf_pause_on_core(mask);
        period->nominal = ticks;
        period->tolerance = tolerance;
        period->started = false;
        counter->state = (uint8_t)((counter->state & ~PERF_PERIODIC) | (ticks != 0 ? PERF_PERIODIC : 0));
        core->check_period = perf_check_period;
    }
    perf_port_unmask(mask);
    perf_update_limit(core, &counter->timing);
    perf_add_part(core, &perf_core_periods[PERF_THIS_CORE].part, &perf_period_calls);
    return period != NULL;
}

#endif

int PERF_SetPeriod(const char *name, uint32_t ticks, uint32_t tolerance)
{
    if (name == NULL) {
        return -1;
    }
    PERF_HOLD();
    perf_core *const core = perf_this_core();
#if PERF_MAX_PERIODS > 0
    perf_counter *const counter = perf_find_copying(core, name, PERF_KIND_CODE);
    const bool refused = (counter == NULL || !perf_set_period(core, counter, ticks, tolerance)) && ticks != 0;
#else
    const bool refused = ticks != 0;
    (void)tolerance;
#endif
    if (refused) {
        perf_note_refused_budget(core);
    }
    PERF_RELEASE();
    return refused ? -1 : 0;
}

#endif
