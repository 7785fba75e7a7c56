/* The least that streams a counter, for measuring flash and RAM. WITH_KERNEL adds interrupts and FreeRTOS tasks. */
#include "devices.h"

#include <perf_freertos.h>
#include <perf_probe.h>

void boot(void)
{
    PERF_Init(168);
    PERF_SetWriter(write_to_link);
    for (int turn = 0; turn < 1000; turn++) {
        PERF_START("counter");
        SPEND_TIME();
        PERF_STOP("counter");
#ifdef WITH_KERNEL
        PERF_ISR_ENTER("interrupt");
        perf_freertos_created(&turn, "task", NULL, &turn);
        perf_freertos_switched_in(&turn);
        perf_freertos_allocated(&turn, 4);
        perf_freertos_deleted(&turn);
        PERF_ISR_EXIT();
#endif
        PERF_Tick();
        PERF_Poll();
    }
    while (!PERF_Flush()) {
    }
}
