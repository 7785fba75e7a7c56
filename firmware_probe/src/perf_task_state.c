/* The tasks, and what each core runs. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_task.h"

perf_task_state perf_tasks[PERF_MAX_TASKS];
volatile unsigned perf_task_count PERF_DROP_IF_UNUSED;
perf_schedule perf_schedules[PERF_CORES];

PERF_OUT_OF_LINE perf_waiting *perf_waiting_of(perf_task task)
{
    return task != 0 ? &perf_tasks[task - 1].waiting : &perf_schedules[PERF_THIS_CORE].main_loop;
}

PERF_OUT_OF_LINE perf_slot *perf_bottom_of(perf_task task)
{
    return task != 0 ? perf_tasks[task - 1].spans : perf_this_core()->spans;
}

#endif
