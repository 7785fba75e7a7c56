/* The least that streams a counter, for measuring flash and RAM. */
#include "devices.h"

#include <perf_probe.h>

void boot(void)
{
    PERF_Init(168);
    PERF_SetWriter(write_to_link);
    for (int turn = 0; turn < 1000; turn++) {
        PERF_START("counter");
        SPEND_TIME();
        PERF_STOP("counter");
        PERF_Tick();
        PERF_Poll();
    }
    while (!PERF_Flush()) {
    }
}
