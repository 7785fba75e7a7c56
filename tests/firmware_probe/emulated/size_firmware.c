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
#ifdef WITH_KERNEL_EVENTS
        const perf_object object = perf_object_name(perf_object_create(PERF_MUTEX, 1), "lock");
        perf_task_describe(1, 1, 512);
        perf_task_block(PERF_WAIT_TAKE, object);
        perf_task_set_priority(1, 2);
        perf_task_suspend(1);
        perf_lock_take(object);
        perf_queue_send(object, 1, false);
        perf_object_fail(object, false);
#endif
        PERF_Tick();
        PERF_Poll();
    }
    while (!PERF_Flush()) {
    }
}
