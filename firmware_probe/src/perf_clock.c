#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"

enum { PERF_POLLS_TO_STUCK = 32, PERF_POLLS_TO_REMIND = 256 };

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

PERF_OUT_OF_LINE bool perf_start_clock(void)
{
    return perf_port_start_clock();
}

void perf_watch_clock(perf_core *core)
{
#ifdef PERF_PORT_CLOCK_CAN_STOP
    if (!perf_port_clock_is_on()) {
        (void)perf_start_clock();
        core->status.clock_restarts += PERF_DWT_CTRL & 1;
    }
#endif
    const uint32_t now = (uint32_t)perf_now(core);
    if (now != core->polled_at) {
        core->polled_at = now;
        core->still_polls = 0;
        core->status.clock_stuck = false;
        return;
    }
    const uint32_t polls = ++core->still_polls;
    if (polls % PERF_POLLS_TO_STUCK != 0) {
        return;
    }
    /* A simulated clock may rest while a program only polls. It is stuck if spans go on ending meanwhile. */
    const uint32_t calls = perf_calls_so_far(core);
    if (polls != PERF_POLLS_TO_STUCK && calls != core->calls_when_still) {
        /* No round would ever fall due by this clock. */
        if (!core->status.clock_stuck || polls % PERF_POLLS_TO_REMIND == 0) {
            core->rest = 0;
        }
        core->status.clock_stuck = true;
    }
    core->calls_when_still = calls;
}

#endif
