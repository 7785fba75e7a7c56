/* A kernel's tick and its tickless idle, which keep the probe's clock. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_rtos.h"

void perf_kernel_tick(void)
{
    PERF_TELL_SYSTICK(perf_systick_tick(PERF_TICK_BY_KERNEL));
    perf_check_clock();
}

void perf_kernel_sleep_begin(void)
{
    PERF_TELL_SYSTICK(perf_systick_set_sleeping(true));
}

void perf_kernel_sleep_end(void)
{
    PERF_TELL_SYSTICK(perf_systick_set_sleeping(false));
    perf_check_clock();
}

void perf_kernel_ticks_skipped(uint32_t ticks)
{
    (void)ticks;
    PERF_TELL_SYSTICK(perf_systick_skip(ticks));
}

#endif
