/* The hooks for ESP-IDF's FreeRTOS. The build puts this before each file of the kernel, which does not have the probe
 * on its include path. The traceISR hooks are left alone: ESP-IDF does not call them in pairs. */
#ifndef PERF_ESP_HOOKS_H
#define PERF_ESP_HOOKS_H

#if !defined(__ASSEMBLER__) && !(defined(PERF_ENABLED) && !PERF_ENABLED)

/* As in perf_freertos.h. */
unsigned perf_freertos_created(const void *handle, const char *name, const char *idle_name, const void *stack);
void perf_freertos_deleted(const void *handle);
void perf_freertos_switched_in(const void *handle);

/* This kernel's stacks are arrays of bytes, and the probe reads words. */
#define PERF_FIRST_WORD(stack) ((stack) + (0 - (uintptr_t)(stack)) % 4)

#define traceTASK_CREATE(task)                                                                                         \
    (void)perf_freertos_created(task, (task)->pcTaskName, (task)->uxPriority == 0 ? configIDLE_TASK_NAME : NULL,       \
                                PERF_FIRST_WORD((task)->pxStack))
#define traceTASK_DELETE(task) perf_freertos_deleted(task)
#define traceTASK_SWITCHED_IN() perf_freertos_switched_in(pxCurrentTCBs[portGET_CORE_ID()])

#endif
#endif
