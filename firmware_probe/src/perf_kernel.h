/* The states of tasks and the figures of kernel objects. perf_kernel_events.c changes them, and perf_kernel.c creates
 * and reports them. All of it belongs to core 0. */
#ifndef PERF_KERNEL_H
#define PERF_KERNEL_H

#include "perf_task.h"

#if PERF_KERNEL_EVENTS

enum { PERF_OBJECT_NAME_SIZE = PERF_DEFAULT(12, 24, 32) };

/* A ready task's waits are kept apart, where the switch reaches them. */
typedef struct {
    uint8_t blocked_event; /* The low byte of its kernel event, or 0 if it is not blocked. */
    uint8_t object;        /* On which it is blocked. */
    uint8_t awaited;       /* The lock or queue that it has waited for, and has not yet got or given up. */
    bool described;
    uint16_t priority;
    uint16_t base_priority;
    uint32_t stack_bytes;
    uint32_t inheritances;
    uint64_t blocked;
    uint64_t awaited_from;
} perf_kernel_task;

typedef struct {
    uint16_t taker;  /* The task that took it last, until it is given. */
    uint16_t holder; /* The same, for a lock only. */
    bool is_lock;
    bool exclusive; /* It has one holder at most. */
    uint8_t kind;
    bool exists;
    bool ever_existed;
    bool due; /* It must be reported, even if no count has changed. */
    uint32_t capacity;
    uint32_t reported; /* The sum of its counts at its last report. */
    char name[PERF_OBJECT_NAME_SIZE];
    /* PERF_Init clears the rest. */
    uint32_t peak;
    uint32_t uses;
    uint32_t contended;
    uint32_t failures;
    uint32_t inversions;
    uint64_t hold_max;
    uint64_t wait_max;
    uint64_t taken_at;
} perf_kernel_object;

typedef struct {
    perf_kernel_object objects[PERF_MAX_OBJECTS];
    perf_kernel_task tasks[PERF_MAX_TASKS];
    perf_ready_time ready_times[PERF_MAX_TASKS];
    perf_event_count refused_objects;
    perf_part part;
} perf_kernel_state;

extern perf_kernel_state perf_kernel;

PERF_INLINE uint8_t perf_blocked_kind(const perf_kernel_task *task)
{
    return task->blocked_event % (1 << PERF_KERNEL_TASK_SHIFT);
}

/* Adds the wait so far of a task that does not run to its ready or blocked time. */
void perf_settle_wait(perf_task task);

#endif
#endif
