/* The settings that release 0.2 adds. RELEASE_SMALL has those that the others exclude. */
#ifndef RELEASE_SETTINGS_H
#define RELEASE_SETTINGS_H

#define PERF_CLOCK release_clock
#define PERF_CLOCK_BITS 24
#define PERF_SHARED_CLOCK 1
#define PERF_KERNEL_EVENTS 1
#define PERF_MAX_OBJECTS 4
#define PERF_MAX_PERIODS 1
#define PERF_MAX_SEQUENCES 2
#define PERF_CRASH_SIZE 512
#define PERF_RETAIN ".noinit"
#define PERF_SAMPLE_SIZE 512
#define PERF_SAMPLE_STACK 1024

#ifdef RELEASE_SMALL
#define PERF_TINY 1
#define PERF_SHORT_FRAMES 1
#define PERF_SAMPLE_CODE 0
#define PERF_STACK_TOP stack_top
#define PERF_RISCV_CYCLE_CSR 0xB00
#define PERF_RISCV_STATUS_CSR 0x300
#else
#define PERF_HISTOGRAM 1
#define PERF_RECURSION 1
#define PERF_DIAGNOSTICS 1
#define PERF_SAMPLE_CODE 1
#endif

#endif
