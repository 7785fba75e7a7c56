/* Notes where the tasks' stacks are, if the firmware has a sampler. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_port.h"
#include "perf_rtos.h"

void perf_task_set_stack(perf_task task, const void *lowest, const void *top)
{
#if PERF_HAS_SAMPLER
    perf_stack_bounds *stacks = perf_task_stacks;
    PERF_KEEP(stacks);
    if (stacks != NULL && task - 1 < PERF_MAX_TASKS) {
        stacks[task - 1].lowest = lowest;
        stacks[task - 1].top = top;
    }
#endif
    (void)task;
    (void)lowest;
    (void)top;
}

#endif
