/* Speaks only RTT, and needs no peripheral. Each millisecond of its own clock has one span of 200 microseconds. */
#include <perf_probe.h>
#include <perf_rtt.h>

PERF_RTT_MEMORY(2048);

static uint32_t now;

uint32_t scripted_clock(void)
{
    return now;
}

int main(void)
{
    PERF_InitHz(1000000);
    PERF_UseRtt(_SEGGER_RTT, sizeof _SEGGER_RTT);
    for (;;) {
        PERF_START("loop");
        now += 200;
        PERF_STOP("loop");
        now += 800;
        PERF_Poll();
    }
}
