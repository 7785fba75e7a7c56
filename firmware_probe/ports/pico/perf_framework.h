/* The probe's defaults on an RP2040 or an RP2350: both cores, and the microsecond timer that they share. */
#ifndef PERF_FRAMEWORK_H
#define PERF_FRAMEWORK_H

#ifndef PERF_CORES
#define PERF_CORES 2
#endif
#ifndef PERF_CORE_ID
#define PERF_CORE_ID() (*(volatile uint32_t *)0xD0000000) /* SIO's CPUID */
#endif
#ifndef PERF_CLOCK
#define PERF_CLOCK perf_pico_clock
#endif

#endif
