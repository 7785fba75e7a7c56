/* What a port to an RTOS calls. All of it may come before PERF_Init. */
#ifndef PERF_RTOS_H
#define PERF_RTOS_H

#include "perf_settings.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From 1 to PERF_MAX_TASKS. 0 stands for the main loop, and for a task that found no room. */
typedef unsigned perf_task;

/* Copies the name. A deleted task's number is given again to a task of the same name. The kernel must keep calls of
 * these two from overlapping. */
perf_task perf_task_create(const char *name, bool idle);
void perf_task_delete(perf_task task);

void perf_task_set_idle(perf_task task);
void perf_task_set_stack_free(perf_task task, uint32_t bytes);

/* Lets the sampler read the task's stack, from `lowest` up to but not including `top`. Call it before the task runs. */
void perf_task_set_stack(perf_task task, const void *lowest, const void *top);

/* From now on `task` runs on this core. It may be called between PERF_ISR_ENTER and PERF_ISR_EXIT. A task may move to
 * another core, with its open spans, once this call has switched it out on the first. */
void perf_task_switch(perf_task task);

/* Takes the place of PERF_Tick in the kernel's tick. The firmware may call PERF_Tick as well. */
void perf_kernel_tick(void);

/* For tickless idle: the first two go around the code that lengthens SysTick's period, sleeps and restores it. The
 * third gives the number of whole periods that passed without a tick. */
void perf_kernel_sleep_begin(void);
void perf_kernel_sleep_end(void);
void perf_kernel_ticks_skipped(uint32_t ticks);

void perf_heap_set(uint32_t used_bytes, uint32_t peak_bytes, uint32_t failures);

/* PERF_Poll on core 0 calls `refresh`, with interrupts on, before each round of reports on the tasks. If it calls
 * perf_task_refresh_again, it gets the next poll too, up to 16 per round. */
void perf_task_set_refresh(void (*refresh)(void));
void perf_task_refresh_again(void);

/* The rest gives the states of tasks, and the figures of locks and queues. It is for a kernel that runs on core 0
 * alone, and exists only if PERF_KERNEL_EVENTS is 1. The kernel must not switch tasks in the middle of a call. */
#if PERF_KERNEL_EVENTS

/* From 1 to PERF_MAX_OBJECTS. Every call takes 0, for none or for an object that found no room. */
typedef unsigned perf_object;

typedef enum { PERF_MUTEX, PERF_SEMAPHORE, PERF_QUEUE, PERF_EVENT_GROUP } perf_object_kind;

typedef enum {
    PERF_WAIT_OTHER,
    PERF_WAIT_DELAY,
    PERF_WAIT_TAKE, /* For a mutex or a semaphore. */
    PERF_WAIT_SEND,
    PERF_WAIT_RECEIVE,
    PERF_WAIT_NOTIFICATION,
    PERF_WAIT_EVENTS,
    PERF_WAIT_SUSPENDED
} perf_wait;

/* Call it after each perf_task_create. The task is then ready. A higher priority is more urgent. */
void perf_task_describe(perf_task task, unsigned priority, uint32_t stack_bytes);

/* The running task is about to block. */
void perf_task_block(perf_wait reason, perf_object object);

/* Any task stops being ready. Call it before perf_task_delete too. */
void perf_task_suspend(perf_task task);

/* The task becomes ready. It does nothing for one that is not blocked. */
void perf_task_wake(perf_task task);

/* The first sets the task's own priority. The second lends it another, or gives it its own back. */
void perf_task_set_priority(perf_task task, unsigned priority);
void perf_task_inherit(perf_task task, unsigned priority);

/* `capacity` is a queue's length or a semaphore's highest count, and 1 for a mutex. A deleted object's number is given
 * again to one of the same kind and name. So perf_object_name, which copies the name, returns the number to use. */
perf_object perf_object_create(perf_object_kind kind, uint32_t capacity);
perf_object perf_object_name(perf_object object, const char *name);
void perf_object_delete(perf_object object);

/* The running task has taken a mutex or a semaphore. */
void perf_lock_take(perf_object object);
void perf_lock_give(perf_object object, bool from_interrupt);

/* `fill` includes the new item. */
void perf_queue_send(perf_object object, uint32_t fill, bool from_interrupt);

/* A take or a send has failed, at once or after waiting. */
void perf_object_fail(perf_object object, bool from_interrupt);

#endif

#ifdef __cplusplus
}
#endif

#endif
