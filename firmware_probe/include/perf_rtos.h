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

#ifdef __cplusplus
}
#endif

#endif
