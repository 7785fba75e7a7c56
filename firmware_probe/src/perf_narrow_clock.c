/* Extends a PERF_CLOCK of fewer than 32 bits. */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_CLOCK_BITS < 32

#include "perf_reading.h"

bool perf_wraps_missed[PERF_CORES];

static uint32_t perf_extended_readings[PERF_CORES];

uint32_t perf_read_clock(void)
{
    const uint32_t wrap = (uint32_t)1 << PERF_CLOCK_BITS;
    uint32_t *const reading = &perf_extended_readings[PERF_THIS_CORE];
    const uint32_t step = (perf_port_clock() - *reading) % wrap;
    if (PERF_RARELY(step > wrap / 2)) {
        PERF_WRAPS_MISSED() = true;
    }
    *reading += step;
    return *reading;
}

#endif
