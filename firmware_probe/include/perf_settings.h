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

#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32)
#define PERF_DESKTOP 1
#define PERF_DEFAULT(board, desktop) desktop
#else
#define PERF_DESKTOP 0
#define PERF_DEFAULT(board, desktop) board
#endif

#if PERF_DESKTOP && !defined(PERF_CLOCK) && !defined(PERF_PORT_HEADER)
#define PERF_THREADS 1
#else
#define PERF_THREADS 0
#endif

#ifndef PERF_ENABLED
#define PERF_ENABLED 1
#endif

/* 0 keeps statistics only. */
#ifndef PERF_SPANS
#define PERF_SPANS 1
#endif

/* 1 adds the code that makes plain spans cheap. Builds for size leave it out unless told otherwise. */
#ifndef PERF_FAST_PATH
#ifdef __OPTIMIZE_SIZE__
#define PERF_FAST_PATH 0
#else
#define PERF_FAST_PATH 1
#endif
#endif

/* Names a core, not counting tasks. */
#ifndef PERF_MAX_COUNTERS
#define PERF_MAX_COUNTERS 32
#endif

/* Durations kept a counter, for the text reports. */
#ifndef PERF_HISTORY_SIZE
#define PERF_HISTORY_SIZE 0
#endif

/* Spans open at once in the main loop or a thread; also in all running interrupts together. */
#ifndef PERF_MAX_DEPTH
#define PERF_MAX_DEPTH PERF_DEFAULT(16, 64)
#endif

/* Interrupts that run at once. */
#ifndef PERF_MAX_NESTING
#define PERF_MAX_NESTING 8
#endif

/* Tasks since the boot, or desktop threads at once. */
#ifndef PERF_MAX_TASKS
#define PERF_MAX_TASKS PERF_DEFAULT(12, 256)
#endif

/* Spans open at once in a task. */
#ifndef PERF_MAX_TASK_DEPTH
#define PERF_MAX_TASK_DEPTH PERF_DEFAULT(6, 64)
#endif

/* Latencies open at once. */
#ifndef PERF_MAX_LATENCIES
#define PERF_MAX_LATENCIES PERF_DEFAULT(8, 32)
#endif

/* Spans that wait for the link; a power of two. A second ring of this size holds a captured spike. */
#ifndef PERF_RING_SIZE
#define PERF_RING_SIZE PERF_DEFAULT(64, 256)
#endif

/* Bytes for the names that are made at run time. */
#ifndef PERF_NAME_POOL_SIZE
#define PERF_NAME_POOL_SIZE PERF_DEFAULT(512, (PERF_MAX_COUNTERS * 200))
#endif

/* Bytes of PERF_Text that wait for the link; a power of two. */
#ifndef PERF_TEXT_SIZE
#define PERF_TEXT_SIZE PERF_DEFAULT(512, 8192)
#endif

/* Bytes of values and log lines that wait for the link; a power of two. */
#ifndef PERF_EVENT_SIZE
#define PERF_EVENT_SIZE PERF_DEFAULT(512, 8192)
#endif

/* With more than one, PERF_CORE_ID() must give the caller's core, from 0. */
#ifndef PERF_CORES
#define PERF_CORES 1
#endif

/* 1 sums the DWT's CPI, exception, sleep, load/store and fold counters for each counter. */
#ifndef PERF_EVENT_COUNTERS
#define PERF_EVENT_COUNTERS 0
#endif

/* Without a default:
 *   PERF_CLOCK        the name of a uint32_t f(void) that counts up and wraps
 *   PERF_SYSTICK      1 takes SysTick for the clock; it is the default on cores without a cycle counter
 *   PERF_BASEPRI      masks by this BASEPRI value, so that more urgent interrupts run; they must not call the probe
 *   PERF_PORT_HEADER  the header of a port to another CPU; see ports/perf_port_template.h */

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
