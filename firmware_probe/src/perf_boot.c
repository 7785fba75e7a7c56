#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_last_moments.h"
#include "perf_link.h"
#include "perf_record.h"

static uint32_t perf_read_clock_once(void)
{
    const uint32_t mask = perf_port_mask();
    const uint32_t reading = perf_read_clock();
    perf_port_unmask(mask);
    return reading;
}

/* Times an empty span through the calls that firmware makes. It borrows the first counter, whose figures are cleared
 * afterwards. */
PERF_INLINE uint32_t perf_measure_cost(perf_core *core)
{
    perf_counter *const counter = &core->counters[0];
    perf_site site;
    site.counter[PERF_THIS_CORE] = counter;
    counter->timing.id = 1;
#if PERF_FAST_PATH
    counter->timing.limit = UINT16_MAX;
#endif
    const uint32_t before = perf_read_clock_once();
    perf_start(&site, NULL);
    perf_stop(&site, NULL);
    return perf_read_clock_once() - before;
}

/* The first ring becomes the held one, because the output may run on into it. */
PERF_INLINE void perf_empty_rings(perf_core *core)
{
#if PERF_SPANS
    core->held = &core->memory.usual.rings[0];
    core->ring = &core->memory.usual.rings[1];
    core->held->tail = core->held->head;
    core->after_spike = 0;
    core->spike_rank = UINT8_MAX;
#endif
    (void)core;
}

/* For a field that was just cleared, so a constant 0 needs no code. */
PERF_INLINE void perf_set_status(perf_core *core, unsigned field, uint32_t value)
{
    if (value != 0) {
        core->health.status[field] = (perf_event_count)value;
    }
}

int PERF_InitHz(uint32_t hertz)
{
    if (hertz == 0) {
        return -1;
    }
    PERF_HOLD_THREADS();
    perf_core *const core = perf_this_core();
#if PERF_THREADS
    perf_desktop_set_rate(hertz);
#endif
    const bool has_clock = perf_start_clock();
    const uint32_t reading = perf_read_clock_once();
    /* A change of rate has probably changed SysTick's period, which is no fault. */
    PERF_FORGET_MISSED_WRAPS();
    perf_empty_rings(core);
    unsigned flags = PERF_SPANS ? PERF_FLAG_SPANS : 0;
    if (core->hertz == 0) {
        core->reading = reading;
#if PERF_THREADS
        core->time = reading;
#endif
        perf_make_stack(&core->processor.running, core->spans, PERF_MAX_DEPTH, 0);
    } else {
        flags |= perf_send_last_frames(core) ? PERF_FLAG_FOLLOWS_INIT
                                             : PERF_FLAG_FOLLOWS_INIT | PERF_FLAG_CALLS_LOST_AT_INIT;
    }
#if PERF_SPANS
    core->frame = core->memory.output;
#endif
    PERF_COMPILER_BARRIER();
    core->hertz = hertz;
    const uint32_t cost = PERF_DIAGNOSTICS ? perf_measure_cost(core) : 0;
#if PERF_SPANS
    core->ring->tail = core->ring->head;
    core->spike_rank = 0;
#endif
    for (unsigned key = 0; key < PERF_MAX_COUNTERS; key++) {
        perf_clear_figures(&core->counters[key].timing, key + 1);
    }
    /* Spans that are still open have run at two rates. */
    core->origin = perf_now(core);
    if (PERF_FAST_PATH) {
        perf_doubt_open_spans(core, 0, 0);
    } else {
        core->trusted_at = core->origin;
    }
    perf_clear(&core->round, sizeof core->round);
    perf_clear(&core->health, sizeof core->health);
    core->round.everything = true;
    if (PERF_DIAGNOSTICS) {
        core->health.status[PERF_STATUS_COST_PER_SPAN] = (perf_event_count)cost;
    }
    perf_set_status(core, PERF_STATUS_CLOCK_KIND, PERF_PORT_CLOCK_KIND);
    perf_set_status(core, PERF_STATUS_MAX_COUNTERS, PERF_MAX_COUNTERS);
    perf_set_status(core, PERF_STATUS_CLOCK_BITS_MISSING, 32 - PERF_CLOCK_BITS);
    perf_set_status(core, PERF_STATUS_FLAGS, flags);
    for (const perf_part *part = core->parts; part != NULL; part = part->next) {
        if (part->calls->restart != NULL) {
            part->calls->restart(core);
        }
    }
#ifdef PERF_RETAIN
    perf_resume_retained(core);
#endif
    PERF_RELEASE_THREADS();
    return has_clock ? 0 : -1;
}

int PERF_Init(uint32_t megahertz)
{
    const uint32_t million = 1000000;
    return PERF_InitHz(megahertz <= UINT32_MAX / million ? megahertz * million : 0);
}

#endif
