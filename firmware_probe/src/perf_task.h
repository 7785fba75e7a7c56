/* The state of tasks, which perf_task.c changes, and which the reports and the kernel's events use. */
#ifndef PERF_TASK_H
#define PERF_TASK_H

#include "perf_clock.h"
#include "perf_rtos.h"
#include "perf_state.h"

enum { PERF_TASK_NAME_SIZE = PERF_DEFAULT(16, 32, 32) };

/* A task's waits for the core, from when it was woken or preempted. */
typedef struct {
    uint32_t longest;
    uint32_t sum;
    perf_high longest_high;
    perf_high sum_high;
    uint32_t padding; /* With a size of 16 bytes, a switch finds it by a shift. */
} perf_ready_time;

/* What is kept of a task, or of a main loop, while it waits. */
typedef struct {
    perf_slot *top;
    bool busy; /* It is a task, and not an idle one. */
    bool deleted;
#if PERF_CORES > 1
    perf_instant left;
#endif
} perf_waiting;

typedef struct {
    perf_waiting waiting;
    uint32_t stack_free; /* In bytes, plus 1; 0 if unknown. */
    perf_slot spans[1 + PERF_MAX_TASK_DEPTH];
    perf_timing timings[PERF_CORES];
    char name[PERF_TASK_NAME_SIZE];
} perf_task_state;

typedef struct {
    perf_task_state *running; /* Null for the main loop. */
#if PERF_KERNEL_EVENTS
    perf_ready_time *ready_times; /* By task, less 1. Null without kernel events. */
#endif
    perf_part part;
    perf_waiting main_loop;
} perf_schedule;

extern perf_task_state perf_tasks[PERF_MAX_TASKS];
extern volatile unsigned perf_task_count;
extern perf_schedule perf_schedules[PERF_CORES];
extern uint32_t perf_heap[3]; /* The bytes in use, their peak, and the failed allocations. */
extern bool perf_heap_known;

/* It takes 0 for the main loop. */
PERF_INLINE perf_id perf_task_id(perf_task task)
{
    return (perf_id)(task != 0 ? PERF_MAX_COUNTERS + task : 0);
}

PERF_INLINE perf_task perf_number_of(const perf_task_state *task)
{
    return task->timings->id - (perf_task)PERF_MAX_COUNTERS;
}

PERF_INLINE bool perf_is_scheduling(void)
{
    return perf_schedules[PERF_THIS_CORE].main_loop.top != NULL;
}

/* These take 0 for the main loop, or give it. */
PERF_INLINE perf_task perf_running_number(void)
{
    const perf_task_state *const running = perf_schedules[PERF_THIS_CORE].running;
    return running != NULL ? perf_number_of(running) : 0;
}

perf_waiting *perf_waiting_of(perf_task task);
perf_slot *perf_bottom_of(perf_task task);

/* Puts one item of a round of reports. Returns false after the last. */
bool perf_put_task_item(perf_core *core, unsigned item);

/* Makes this core report on the tasks. */
void perf_add_task_part(perf_core *core);

#if PERF_KERNEL_EVENTS
/* For a task that does not run: takes its wait so far out of its spans, and starts another. Returns the ticks. */
uint64_t perf_restart_wait(perf_core *core, perf_task task);

/* Call masked. */
void perf_add_ready_time(perf_ready_time *ready, uint64_t ticks);
#endif

#endif
