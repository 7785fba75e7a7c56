/* The probe's defaults in a sketch. To change one, define it in a perf_config.h beside this file, or with -D.
 * A #define in the sketch does not reach the library. */
#ifndef PERF_FRAMEWORK_H
#define PERF_FRAMEWORK_H

/* PlatformIO also builds this library for other frameworks. */
#ifdef ARDUINO

/* A frame goes into the port's buffer whole, so that Serial.print cannot land inside it. A histogram would not fit. */
#ifndef PERF_SHORT_FRAMES
#define PERF_SHORT_FRAMES 1
#endif
#ifndef PERF_HISTOGRAM
#define PERF_HISTOGRAM 0
#endif

/* The cycle counter is the clock only in the cores that never put the CPU to sleep, where it might stop. */
#if (defined(__ARM_ARCH_7M__) || defined(__ARM_ARCH_7EM__) || defined(__ARM_ARCH_8M_MAIN__)) &&                        \
    (defined(ARDUINO_ARCH_STM32) || defined(ARDUINO_ARCH_SAM) || defined(ARDUINO_ARCH_SAMD) ||                         \
     defined(ARDUINO_ARCH_RENESAS) || defined(TEENSYDUINO)) &&                                                         \
    !defined(ARDUINO_ARCH_MBED)
#elif !defined(PERF_CLOCK)
#define PERF_CLOCK perf_arduino_clock
/* On an AVR, micros() moves in steps of 64 cycles. With one tick per step, the host knows the true resolution. */
#if defined(__AVR__) && F_CPU == 16000000
#define PERF_CLOCK_BITS 30
#elif defined(__AVR__) && F_CPU == 8000000
#define PERF_CLOCK_BITS 29
#endif
#endif

#ifdef __AVR__
#include <avr/io.h>
#ifndef PERF_TINY
#define PERF_TINY 1
#endif
#if RAMEND - RAMSTART >= 4096
#define PERF_ARDUINO_MIDSIZE
#ifndef PERF_SPANS
#define PERF_SPANS 1
#endif
#ifndef PERF_FAST_PATH
#define PERF_FAST_PATH 1
#endif
#ifndef PERF_DIAGNOSTICS
#define PERF_DIAGNOSTICS 1
#endif
#ifndef PERF_MAX_DEPTH
#define PERF_MAX_DEPTH 8
#endif
#endif
#elif defined(__ARM_ARCH_6M__) && !defined(ARDUINO_ARCH_RP2040)
#define PERF_ARDUINO_MIDSIZE
#endif

#ifdef PERF_ARDUINO_MIDSIZE
#ifndef PERF_MAX_COUNTERS
#define PERF_MAX_COUNTERS 16
#endif
#ifndef PERF_RING_SIZE
#define PERF_RING_SIZE 16
#endif
#endif

#ifdef ARDUINO_ARCH_ESP32
#include "sdkconfig.h"
#endif
#if !defined(PERF_CORES) && ((defined(ARDUINO_ARCH_ESP32) && !defined(CONFIG_FREERTOS_UNICORE)) ||                     \
                             (defined(ARDUINO_ARCH_RP2040) && !defined(ARDUINO_ARCH_MBED)))
#define PERF_ARDUINO_TWO_CORES
#define PERF_CORES 2
#define PERF_CORE_ID() perf_arduino_core()
#ifdef __cplusplus
extern "C" unsigned perf_arduino_core(void);
#else
unsigned perf_arduino_core(void);
#endif
#endif

#endif
#endif
