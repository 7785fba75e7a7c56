#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"

enum { PERF_POLLS_TO_STUCK = 32, PERF_POLLS_TO_REMIND = 1024 };

uint64_t perf_widen(const perf_core *core, uint32_t stamp, uint32_t reading)
{
    const uint32_t epoch = core->epoch;
    const uint32_t age = (epoch - (stamp >> PERF_STAMP_EPOCH_SHIFT)) & (UINT32_MAX >> PERF_STAMP_EPOCH_SHIFT);
    const uint64_t base = (uint64_t)(epoch - age) << PERF_EPOCH_BITS;
    return base + (uint32_t)(reading - (uint32_t)base);
}

uint64_t perf_now(perf_core *core)
{
    const uint32_t mask = perf_port_mask();
    const uint32_t reading = perf_port_clock();
    const uint32_t epoch = core->epoch + ((reading - (core->epoch << PERF_EPOCH_BITS)) >> PERF_EPOCH_BITS);
    core->epoch = epoch;
    perf_restamp(core);
    perf_port_unmask(mask);
    return (uint64_t)(epoch >> (32 - PERF_EPOCH_BITS)) << 32 | reading;
}

void PERF_Tick(void)
{
    (void)perf_now(perf_this_core());
}

void perf_watch_clock(perf_core *core)
{
#ifdef PERF_PORT_CLOCK_CAN_STOP
    if (!perf_port_clock_is_on() && perf_port_start_clock() && perf_port_clock_is_on()) {
        core->health.clock_restarts++;
    }
#endif
    const uint64_t now = perf_now(core);
    const bool moved = now != core->polled_at;
    core->polled_at = now;
    if (moved) {
        core->still_polls = 0;
        return;
    }
    const uint32_t polls = ++core->still_polls;
    if (polls % PERF_POLLS_TO_STUCK != 0) {
        return;
    }
    /* A simulated clock may rest while a program only polls. It is stuck if spans go on ending meanwhile, or if it is
     * hardware that has never moved. */
    const uint32_t calls = perf_calls_so_far(core);
    const bool dead = PERF_PORT_CLOCK_KIND != PERF_CLOCK_USER && now == core->origin;
    if (polls > PERF_POLLS_TO_STUCK && (dead || calls != core->calls_when_still)) {
        /* No round would ever fall due by this clock. */
        if (core->health.clock_stuck == 0 || polls % PERF_POLLS_TO_REMIND == 0) {
            core->round_wanted |= PERF_ROUND_REPORTS | PERF_ROUND_ALL_NAMES;
        }
        core->health.clock_stuck = 1;
    }
    core->calls_when_still = calls;
}

#endif
