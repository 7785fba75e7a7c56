/* A 32-bit clock from SysTick, whose rate and interrupt stay the firmware's. Whoever reads first after a reload counts
 * it, so an interrupt that comes before SysTick's handler sees the right time. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_port.h"

#ifdef PERF_PORT_USES_SYSTICK

#define PERF_SYSTICK_CTRL PERF_REGISTER(0xE000E010u)
#define PERF_SYSTICK_LOAD PERF_REGISTER(0xE000E014u)
#define PERF_SYSTICK_VAL PERF_REGISTER(0xE000E018u)

enum { PERF_SYSTICK_ENABLE = 1, PERF_SYSTICK_CORE_CLOCK = 4, PERF_SYSTICK_COUNTFLAG = 0x10000 };

typedef struct {
    uint32_t period_start;
    uint32_t phase; /* Ticks into the period, at the last reading. */
} perf_systick;

static perf_systick perf_systicks[PERF_CORES];

bool perf_port_start_clock(void)
{
    if ((PERF_SYSTICK_CTRL & PERF_SYSTICK_ENABLE) == 0) {
        PERF_SYSTICK_LOAD = 0xFFFFFFu;
        PERF_SYSTICK_VAL = 0;
        PERF_SYSTICK_CTRL = PERF_SYSTICK_ENABLE | PERF_SYSTICK_CORE_CLOCK;
    }
    return true;
}

/* An RTOS that starts later shortens the period. Time must not step back then. */
static void perf_count_reload(perf_systick *clock, uint32_t period)
{
    clock->period_start += period > clock->phase ? period : clock->phase;
    clock->phase = 0;
}

uint32_t perf_port_clock(void)
{
    perf_systick *const clock = &perf_systicks[PERF_THIS_CORE];
    const uint32_t period = PERF_SYSTICK_LOAD + 1;
    uint32_t value = PERF_SYSTICK_VAL;
    const bool flagged = (PERF_SYSTICK_CTRL & PERF_SYSTICK_COUNTFLAG) != 0;
    if (flagged) {
        value = PERF_SYSTICK_VAL;
        perf_count_reload(clock, period);
    }
    /* At 0 the flag alone tells one period's end from the next one's start. */
    if (value != 0) {
        /* Other code that reads CTRL takes the flag away. */
        if (period - value < clock->phase) {
            perf_count_reload(clock, period);
        }
        clock->phase = period - value;
    }
    return clock->period_start + clock->phase;
}

#endif
#endif
