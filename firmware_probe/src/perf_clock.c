#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_ring.h"

enum { PERF_POLLS_TO_STUCK = 32 };

#if PERF_FAST_PATH

/* A span may have begun up to a quarter of a wrap after the core's latest reading. */
PERF_INLINE uint32_t perf_age_plus_quarter(const perf_core *core, const perf_slot *slot)
{
    return core->reading - slot->start + PERF_QUARTER;
}

void perf_widen_slot(const perf_core *core, perf_slot *slot, uint32_t step)
{
    /* A span that began after the clock was zeroed is not harmed by that. */
    if ((slot->tag & PERF_SLOT_WIDE) == 0 && slot->start >= step / 2) {
        const uint32_t age = perf_age_plus_quarter(core, slot);
        perf_set_wide_start(slot, core->time + PERF_QUARTER - (step != 0 && age < PERF_QUARTER ? PERF_QUARTER : age));
    }
}

/* Down to the bottom of the stack, or of the innermost interrupt's. A slot whose span has ended meanwhile takes no
 * harm. */
void perf_widen_stack(const perf_core *core, perf_slot *top, uint32_t step)
{
    for (bool more = true; more; top--) {
        const uint32_t mask = perf_port_mask();
        perf_widen_slot(core, top, step);
        more = !perf_is_bottom(top);
        perf_port_unmask(mask);
    }
}

/* What interrupts this leaves the running contexts as they were, or switches to another task and back. */
#if !PERF_THREADS
PERF_INLINE
#endif
void perf_widen_processor(const perf_core *core, perf_processor *processor, uint32_t step)
{
    perf_widen_stack(core, processor->running.top, step);
    for (unsigned level = processor->nesting; level-- != 0;) {
        perf_widen_stack(core, processor->interrupts->interrupted[level].top, step);
    }
}

void perf_widen_open_spans(perf_core *core, uint32_t step)
{
    perf_widen_processor(core, &core->processor, step);
    if (core->widen_others != NULL) {
        core->widen_others(core, step);
    }
}

#endif

uint64_t perf_slot_elapsed(const perf_slot *slot, uint64_t time)
{
    return (time - perf_join(slot->start, slot->start_high)) & PERF_LONGEST;
}

void perf_doubt_open_spans(perf_core *core, unsigned cause, uint32_t step)
{
    core->trusted_at = core->time + step % 2;
    perf_count_events(&core->health.status[cause], 1);
    perf_widen_open_spans(core, step);
}

/* The clock has gone back, or forward by over half a wrap: the readings cannot tell which. This takes the cause that is
 * likely, so that the time stays about right, and returns the ticks that have passed. */
PERF_OUT_OF_LINE static uint32_t perf_judge_step(perf_core *core, uint32_t reading)
{
    const uint32_t moment = perf_round_period(core);
    const uint32_t back = core->reading - reading;
    const bool zeroed = PERF_DIAGNOSTICS && reading < back && reading < moment;
    const bool jumped = !zeroed && back > moment;
    const uint32_t step = zeroed ? reading + 1 : 1;
#if PERF_SPANS
    perf_mark_time(core, PERF_ENTRY_STEP_MARK);
#endif
    perf_doubt_open_spans(core, jumped ? PERF_STATUS_CLOCK_JUMPS : PERF_STATUS_CLOCK_STEPS_BACK,
                          zeroed ? 2 * step + 1 : 1);
#if PERF_DIAGNOSTICS
    core->health.reading_before_step = core->reading;
#endif
    return jumped ? 0 - back : step;
}

uint64_t perf_advance_clock(perf_core *core, uint32_t reading)
{
    uint32_t step = reading - core->reading;
    if (PERF_RARELY(step > 2 * PERF_QUARTER)) {
        step = perf_judge_step(core, reading);
    }
    core->time += step;
    core->reading = reading;
    if (PERF_RARELY(PERF_WRAPS_MISSED())) {
        PERF_FORGET_MISSED_WRAPS();
        perf_doubt_open_spans(core, PERF_PORT_USES_SYSTICK ? PERF_STATUS_LATE_TICKS : PERF_STATUS_CLOCK_JUMPS, 0);
    }
    return core->time;
}

#if PERF_FAST_PATH || PERF_SPANS
/* Ties the readings that are kept, in open spans and in the rings, to their time before the clock wraps. */
PERF_OUT_OF_LINE static void perf_widen_all(perf_core *core)
{
    core->widened_at = (uint32_t)core->time;
#if PERF_SPANS
    const uint32_t mask = perf_port_mask();
#if !PERF_THREADS
    /* No entry may be newer than its mark. */
    (void)perf_advance_clock(core, perf_read_clock());
#endif
    perf_mark_time(core, PERF_ENTRY_TIME_MARK);
    perf_port_unmask(mask);
#endif
    perf_widen_open_spans(core, 0);
}
#endif

PERF_INLINE void perf_widen_if_due(perf_core *core, uint64_t now)
{
#if PERF_FAST_PATH || PERF_SPANS
    if (PERF_RARELY((uint32_t)now - core->widened_at >= PERF_QUARTER)) {
        perf_widen_all(core);
    }
#endif
    (void)core;
    (void)now;
}

#if PERF_THREADS
/* The system's clock has 64 bits, so a desktop needs no PERF_Tick: each reading catches up by itself. */
uint32_t perf_read_clock(void)
{
    perf_core *const core = &perf_cores[0];
    const uint64_t now = perf_desktop_clock();
    while (core->hertz != 0 && core->time != now) {
        const uint32_t step = now - core->time < PERF_QUARTER ? (uint32_t)(now - core->time) : PERF_QUARTER;
        perf_widen_if_due(core, perf_advance_clock(core, core->reading + step));
    }
    return (uint32_t)now;
}
#endif

uint64_t perf_now(perf_core *core)
{
    const uint32_t mask = perf_port_mask();
    const uint64_t now = perf_advance_clock(core, perf_read_clock());
    perf_port_unmask(mask);
    perf_widen_if_due(core, now);
    return now;
}

void perf_take_instant(perf_core *core, perf_instant *now)
{
    const uint32_t mask = perf_port_mask();
    now->time = core->hertz != 0 ? perf_advance_clock(core, perf_read_clock()) : 0;
    now->reading = core->reading;
    perf_port_unmask(mask);
    now->core = (uint8_t)PERF_THIS_CORE;
}

uint64_t perf_ticks_between(const perf_instant *then, const perf_instant *now, bool *doubtful)
{
    const volatile perf_core *const core = &perf_cores[PERF_CORES > 1 ? then->core : 0];
    if (PERF_CORES == 1 || then->core == now->core) {
        return now->time - then->time;
    }
    *doubtful = *doubtful || then->time < core->trusted_at;
    /* The other core's latest time is less than half a wrap old. A shared clock gives the rest exactly. */
    uint64_t latest = core->time;
    while (latest != core->time) {
        latest = core->time;
    }
    const uint64_t at_least = latest - then->time;
    if (!PERF_SHARED_CLOCK) {
        *doubtful = true;
        return at_least;
    }
    /* That core may have read the clock again just after `now`. */
    const uint32_t bits = UINT32_MAX >> (32 - PERF_CLOCK_BITS);
    const uint32_t margin = bits / 4;
    return at_least + ((now->reading - then->reading - (uint32_t)at_least + margin) & bits) - margin;
}

uint32_t perf_calls_so_far(const perf_core *core)
{
    uint32_t calls = 0;
    for (unsigned key = core->counter_count; key-- != 0;) {
        calls += core->counters[key].timing.calls;
    }
    return calls;
}

void perf_watch_clock(perf_core *core)
{
    perf_event_count *const status = core->health.status;
#if defined(PERF_PORT_CLOCK_CAN_STOP) && PERF_DIAGNOSTICS
    if (PERF_RARELY(!perf_port_clock_is_on())) {
        (void)perf_start_clock();
        status[PERF_STATUS_CLOCK_RESTARTS] =
            (perf_event_count)(status[PERF_STATUS_CLOCK_RESTARTS] + (PERF_DWT_CTRL & 1));
    }
#endif
    const uint32_t now = (uint32_t)perf_now(core);
    if (now != core->polled_at) {
        core->polled_at = now;
        core->still_polls = 0;
        status[PERF_STATUS_CLOCK_STUCK] = false;
        return;
    }
    /* No round would ever fall due by a stuck clock. */
#if PERF_DIAGNOSTICS
    if (++core->still_polls % PERF_POLLS_TO_STUCK == 0) {
        /* A simulated clock may rest while a program only polls. It is stuck if spans go on ending meanwhile. */
        const uint32_t calls = perf_calls_so_far(core);
        if (core->still_polls != PERF_POLLS_TO_STUCK && calls != core->calls_when_still) {
            core->round.due = true;
            status[PERF_STATUS_CLOCK_STUCK] = true;
        }
        core->calls_when_still = calls;
    }
#else
    if (++core->still_polls == 0) {
        core->round.due = true;
        status[PERF_STATUS_CLOCK_STUCK] = true;
    }
#endif
}

PERF_OUT_OF_LINE bool perf_start_clock(void)
{
    return perf_port_start_clock();
}

void PERF_Tick(void)
{
    PERF_TELL_SYSTICK(perf_systick_tick(PERF_TICK_BY_FIRMWARE));
    perf_check_clock();
}

#endif
