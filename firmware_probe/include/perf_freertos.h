/* The port to FreeRTOS 10 and 11. Include it on the last line of FreeRTOSConfig.h, and call PERF_Poll from the idle
 * hook or from a task. The macros below expand inside the kernel's own files. */
#ifndef PERF_FREERTOS_H
#define PERF_FREERTOS_H

/* Some of the kernel's ports read FreeRTOSConfig.h from assembly. */
#if !defined(__ASSEMBLER__) && !defined(__IAR_SYSTEMS_ASM__)

#include "perf_probe.h"
#include "perf_rtos.h"

#if PERF_ENABLED

#ifdef __cplusplus
extern "C" {
#endif

/* `idle_name` is NULL for a task whose priority rules out its being an idle task. */
perf_task perf_freertos_created(const void *handle, const char *name, const char *idle_name, const void *stack);
void perf_freertos_deleted(const void *handle);
void perf_freertos_switched_in(const void *handle);
void perf_freertos_allocated(const void *block, size_t size);
void perf_freertos_freed(void);

#ifdef __cplusplus
}
#endif

/* This makes the kernel fill new stacks with the pattern that shows their headroom. */
#undef INCLUDE_uxTaskGetStackHighWaterMark
#define INCLUDE_uxTaskGetStackHighWaterMark 1

#if defined(configNUMBER_OF_CORES) && configNUMBER_OF_CORES > PERF_CORES
#warning "The kernel runs on several cores. Set PERF_CORES and PERF_CORE_ID(), or the cores will corrupt the figures."
#endif

#define PERF_FREERTOS_CREATED(task)                                                                                    \
    perf_freertos_created((task), (task)->pcTaskName, (task)->uxPriority == 0 ? configIDLE_TASK_NAME : NULL,           \
                          (task)->pxStack)

/* Kernel events need the kernel's whole configuration, and one core. */
#if PERF_KERNEL_EVENTS && defined(configMAX_PRIORITIES) &&                                                             \
    !(defined(configNUMBER_OF_CORES) && configNUMBER_OF_CORES > 1) &&                                                  \
    !(defined(configNUM_CORES) && configNUM_CORES > 1)
#include "perf_freertos_events.h"
#else
#define traceTASK_CREATE(task) (void)PERF_FREERTOS_CREATED(task)
#define traceTASK_DELETE(task) perf_freertos_deleted(task)
#define traceTASK_SWITCHED_IN() perf_freertos_switched_in(pxCurrentTCB)
#endif

#define traceTASK_INCREMENT_TICK(count) perf_kernel_tick()
#define traceLOW_POWER_IDLE_BEGIN() perf_kernel_sleep_begin()
#define traceLOW_POWER_IDLE_END() perf_kernel_sleep_end()
#define traceINCREASE_TICK_COUNT(ticks) perf_kernel_ticks_skipped((uint32_t)(ticks))
#define traceMALLOC(block, size) perf_freertos_allocated(block, size)
#define traceFREE(block, size) perf_freertos_freed()

/* Version 11's traceISR hooks are left alone: its Cortex-M ports call the exits without the entries. */

#endif
#endif
#endif
