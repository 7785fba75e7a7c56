/* The probe's settings and their defaults. Give others with -D, or in a perf_config.h on the include path, or in the
 * header that PERF_USER_HEADER names. Every file of a program must see the same values. */
#ifndef PERF_SETTINGS_H
#define PERF_SETTINGS_H

#if defined(PERF_USER_HEADER)
#include PERF_USER_HEADER
#elif defined(__has_include)
#if __has_include("perf_config.h")
#include "perf_config.h"
#endif
#endif

/* The defaults that suit a framework: Arduino, the Pico SDK or ESP-IDF. Its package puts this on the include path. */
#if defined(__has_include)
#if __has_include("perf_framework.h")
#include "perf_framework.h"
#endif
#endif

#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define PERF_DESKTOP 1
#else
#define PERF_DESKTOP 0
#endif

#if PERF_DESKTOP && !defined(PERF_CLOCK) && !defined(PERF_PORT_HEADER)
#define PERF_THREADS 1
#else
#define PERF_THREADS 0
#endif

#ifndef PERF_ENABLED
#define PERF_ENABLED 1
#endif

/* 1 chooses the defaults for the smallest chips: eight counters, and statistics only. */
#ifndef PERF_TINY
#define PERF_TINY 0
#endif

#if PERF_TINY
#define PERF_DEFAULT(tiny, board, desktop) tiny
#elif PERF_DESKTOP
#define PERF_DEFAULT(tiny, board, desktop) desktop
#else
#define PERF_DEFAULT(tiny, board, desktop) board
#endif

/* 0 keeps statistics only, and sends no single spans. */
#ifndef PERF_SPANS
#define PERF_SPANS PERF_DEFAULT(0, 1, 1)
#endif

/* 1 keeps a coarse histogram per counter, from which the host gets bounds for percentiles. */
#ifndef PERF_HISTOGRAM
#define PERF_HISTOGRAM PERF_DEFAULT(0, 1, 1)
#endif

/* 0 leaves out the code that makes the usual spans cheap, which saves a little flash. */
#ifndef PERF_FAST_PATH
#define PERF_FAST_PATH PERF_DEFAULT(0, 1, 1)
#endif

/* 0 leaves out what the figures do not need: the list of open spans, the probe's own cost, the shorter reports for
 * counters that have not changed, and the last reports that a second PERF_Init sends. */
#ifndef PERF_DIAGNOSTICS
#define PERF_DIAGNOSTICS PERF_DEFAULT(0, 1, 1)
#endif

/* 0 counts only the outermost call of a counter that recurses, and warns of the others. */
#ifndef PERF_RECURSION
#define PERF_RECURSION PERF_DEFAULT(0, 1, 1)
#endif

/* 1 ends each frame early, so that it usually has at most 63 bytes and fits a small transmit buffer whole. */
#ifndef PERF_SHORT_FRAMES
#define PERF_SHORT_FRAMES 0
#endif

/* Maximum number of counters per core. Tasks do not count. */
#ifndef PERF_MAX_COUNTERS
#define PERF_MAX_COUNTERS PERF_DEFAULT(8, 32, 32)
#endif

/* Number of recent durations kept per counter, for the text reports. */
#ifndef PERF_HISTORY_SIZE
#define PERF_HISTORY_SIZE 0
#endif

/* Maximum number of open spans in the main loop or a thread, and also in all running interrupts together. */
#ifndef PERF_MAX_DEPTH
#define PERF_MAX_DEPTH PERF_DEFAULT(4, 16, 64)
#endif

/* Maximum number of interrupts that run at once. */
#ifndef PERF_MAX_NESTING
#define PERF_MAX_NESTING PERF_DEFAULT(2, 8, 8)
#endif

/* Maximum number of tasks since the start, or of desktop threads at once. */
#ifndef PERF_MAX_TASKS
#define PERF_MAX_TASKS PERF_DEFAULT(4, 12, 256)
#endif

/* Maximum number of open spans per task. */
#ifndef PERF_MAX_TASK_DEPTH
#define PERF_MAX_TASK_DEPTH PERF_DEFAULT(2, 6, 64)
#endif

/* 1 keeps the states of tasks and the figures of locks and queues, if the RTOS port reports them. */
#ifndef PERF_KERNEL_EVENTS
#define PERF_KERNEL_EVENTS PERF_DEFAULT(0, 1, 1)
#endif

/* Maximum number of mutexes, semaphores, queues and event groups at once. */
#ifndef PERF_MAX_OBJECTS
#define PERF_MAX_OBJECTS PERF_DEFAULT(4, 16, 16)
#endif

/* Maximum number of counters with PERF_SetPeriod, per core. */
#ifndef PERF_MAX_PERIODS
#define PERF_MAX_PERIODS PERF_DEFAULT(0, 4, 16)
#endif

/* Bytes for what PERF_Crash sends. */
#ifndef PERF_CRASH_SIZE
#define PERF_CRASH_SIZE PERF_DEFAULT(160, 768, 4096)
#endif

/* Maximum number of open latencies per core. */
#ifndef PERF_MAX_LATENCIES
#define PERF_MAX_LATENCIES PERF_DEFAULT(2, 8, 32)
#endif

/* Maximum number of open sequences per core, in all tasks together. */
#ifndef PERF_MAX_SEQUENCES
#define PERF_MAX_SEQUENCES PERF_DEFAULT(2, 8, 64)
#endif

/* Number of spans that can wait for the link; a power of two. Twice as many fit if they have no children and were not
 * interrupted. A second ring of this size holds a captured spike. */
#ifndef PERF_RING_SIZE
#define PERF_RING_SIZE PERF_DEFAULT(8, 32, 256)
#endif

/* Bytes for the names that are made at run time. */
#ifndef PERF_NAME_POOL_SIZE
#define PERF_NAME_POOL_SIZE PERF_DEFAULT(64, 512, (PERF_MAX_COUNTERS * 200))
#endif

/* Bytes of PERF_Text that wait for the link; a power of two. */
#ifndef PERF_TEXT_SIZE
#define PERF_TEXT_SIZE PERF_DEFAULT(64, 512, 8192)
#endif

/* Bytes of values and log lines that wait for the link; a power of two. */
#ifndef PERF_EVENT_SIZE
#define PERF_EVENT_SIZE PERF_DEFAULT(64, 512, 8192)
#endif

/* Bytes of samples that wait for the link; a power of two. */
#ifndef PERF_SAMPLE_SIZE
#define PERF_SAMPLE_SIZE PERF_DEFAULT(256, 1024, 4096)
#endif

/* Maximum number of stack bytes that a sample looks at. It bounds the time of the sampler's interrupt. */
#ifndef PERF_SAMPLE_STACK
#define PERF_SAMPLE_STACK PERF_DEFAULT(512, 2048, 8192)
#endif

/* 0 keeps the sampler from reading code, for execute-only memory. The host then cannot tell a wrong ELF file. */
#ifndef PERF_SAMPLE_CODE
#define PERF_SAMPLE_CODE 1
#endif

/* With more than one, PERF_CORE_ID() must give the caller's core, from 0. */
#ifndef PERF_CORES
#define PERF_CORES 1
#endif

/* The width of PERF_CLOCK. */
#ifndef PERF_CLOCK_BITS
#define PERF_CLOCK_BITS 32
#endif

/* 1 if all cores read the same timer. Only then is the elapsed time of a span exact if its task changes cores. */
#ifndef PERF_SHARED_CLOCK
#ifdef PERF_CLOCK
#define PERF_SHARED_CLOCK 1
#else
#define PERF_SHARED_CLOCK 0
#endif
#endif

/* 1 sums the DWT's CPI, exception, sleep, load/store and fold counters for each counter. */
#ifndef PERF_EVENT_COUNTERS
#define PERF_EVENT_COUNTERS 0
#endif

/* Without a default:
 *   PERF_CLOCK        the name of a uint32_t f(void) that counts up and wraps
 *   PERF_SYSTICK      1 takes SysTick for the clock; it is the default on cores without a cycle counter
 *   PERF_BASEPRI      masks by this BASEPRI value, so that more urgent interrupts run; they must not call the probe
 *   PERF_RETAIN       a string: a section that start-up code leaves alone, where PERF_Crash keeps the last moments
 *   PERF_PORT_HEADER  the header of a port to another CPU; see ports/perf_port_template.h
 *   PERF_STACK_TOP    for the sampler on RISC-V: the linker's symbol for the top of the main stack
 * ports/perf_port_riscv.h has two more. */

#if PERF_CLOCK_BITS < 8 || PERF_CLOCK_BITS > 32
#warning "PERF_CLOCK_BITS must be from 8 to 32. The probe uses 32."
#undef PERF_CLOCK_BITS
#define PERF_CLOCK_BITS 32
#endif
#if PERF_CLOCK_BITS != 32 && !defined(PERF_CLOCK) && !defined(PERF_PORT_HEADER)
#warning "PERF_CLOCK_BITS describes PERF_CLOCK, which is not set. The probe ignores it."
#undef PERF_CLOCK_BITS
#define PERF_CLOCK_BITS 32
#endif
#if PERF_SAMPLE_SIZE < PERF_DEFAULT(256, 512, 512) || (PERF_SAMPLE_SIZE & (PERF_SAMPLE_SIZE - 1)) != 0
#warning "PERF_SAMPLE_SIZE must be a power of two, and at least 512, or 256 with PERF_TINY. The probe uses 512."
#undef PERF_SAMPLE_SIZE
#define PERF_SAMPLE_SIZE 512
#endif
#if PERF_MAX_OBJECTS < 1 || PERF_MAX_OBJECTS > 255
#warning "PERF_MAX_OBJECTS must be from 1 to 255. The probe uses 255."
#undef PERF_MAX_OBJECTS
#define PERF_MAX_OBJECTS 255
#endif
#if PERF_KERNEL_EVENTS && PERF_MAX_TASKS > 511
#warning "Kernel events need a PERF_MAX_TASKS of at most 511. The probe sets PERF_KERNEL_EVENTS to 0."
#undef PERF_KERNEL_EVENTS
#define PERF_KERNEL_EVENTS 0
#endif
#if PERF_CRASH_SIZE < 128 || PERF_CRASH_SIZE > 8192
#warning "PERF_CRASH_SIZE must be from 128 to 8192. The probe uses 768."
#undef PERF_CRASH_SIZE
#define PERF_CRASH_SIZE 768
#endif
#if PERF_CORES < 1 || PERF_CORES > 4
#error "PERF_CORES must be from 1 to 4."
#endif
#if PERF_CORES > 1 && !defined(PERF_CORE_ID)
#error "With several cores, define PERF_CORE_ID() to give the caller's core."
#endif
#if PERF_MAX_COUNTERS < 1 || PERF_MAX_COUNTERS + PERF_MAX_TASKS > 65000
#error "PERF_MAX_COUNTERS must be at least 1, and with PERF_MAX_TASKS at most 65000."
#endif
#if PERF_MAX_DEPTH < 1 || PERF_MAX_DEPTH > 64 || PERF_MAX_TASK_DEPTH < 1 || PERF_MAX_TASK_DEPTH > 64
#error "PERF_MAX_DEPTH and PERF_MAX_TASK_DEPTH must be from 1 to 64."
#endif
#if PERF_RING_SIZE < 8 || (PERF_RING_SIZE & (PERF_RING_SIZE - 1)) != 0
#error "PERF_RING_SIZE must be a power of two, and at least 8."
#endif
#if PERF_TEXT_SIZE < 1 || (PERF_TEXT_SIZE & (PERF_TEXT_SIZE - 1)) != 0
#error "PERF_TEXT_SIZE must be a power of two."
#endif
#if PERF_EVENT_SIZE < 64 || (PERF_EVENT_SIZE & (PERF_EVENT_SIZE - 1)) != 0
#error "PERF_EVENT_SIZE must be a power of two, and at least 64."
#endif

#endif
