/* The probe's settings under ESP-IDF, from menuconfig. */
#ifndef PERF_FRAMEWORK_H
#define PERF_FRAMEWORK_H

#include "sdkconfig.h"

#define PERF_MAX_COUNTERS CONFIG_CYCLESIGHT_MAX_COUNTERS
#define PERF_MAX_TASKS CONFIG_CYCLESIGHT_MAX_TASKS
#define PERF_KERNEL_EVENTS 0

#ifdef CONFIG_CYCLESIGHT_CLOCK_TIMER
#define PERF_CLOCK perf_esp_clock
#endif

#ifndef CONFIG_FREERTOS_UNICORE
#define PERF_CORES 2
#define PERF_CORE_ID() perf_esp_core()

/* esp_cpu_get_core_id is declared pure, so the compiler could reuse its result after a task has changed cores. */
static inline __attribute__((always_inline)) unsigned perf_esp_core(void)
{
    unsigned core;
#ifdef __XTENSA__
    __asm__ volatile("rsr.prid %0\n extui %0, %0, 13, 1" : "=a"(core));
#else
    __asm__ volatile("csrr %0, mhartid" : "=r"(core));
#endif
    return core;
}
#endif

#endif
