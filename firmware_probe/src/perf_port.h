/* Picks the port: masking, the clock and the core's number. ports/perf_port_template.h states the contract.
 * Every source file includes this before it defines a function. */
#ifndef PERF_PORT_H
#define PERF_PORT_H

#include "perf_probe.h"

#include "perf_wire.h"

/* Under GCC the probe chooses its own optimisation, so that its time and stack are the same in a debug build. It is
 * built for size. On a Cortex-M it also does without the passes that copy code or hold more registers, and only its
 * inner loops are built for speed. */
#if PERF_GNU && !defined(__clang__) && !PERF_DESKTOP
#if PERF_CORTEX_M && __GNUC__ >= 7
#pragma GCC optimize("Os", "omit-frame-pointer", "no-tree-loop-distribute-patterns", "no-thread-jumps")
#pragma GCC optimize("no-move-loop-invariants", "no-tree-loop-optimize", "no-schedule-insns2", "no-code-hoisting")
#pragma GCC optimize("no-tree-sink", "no-forward-propagate")
#if PERF_FAST_PATH
#define PERF_INNER_LOOP                                                                                                \
    __attribute__((noinline, optimize("O2", "move-loop-invariants", "tree-loop-optimize", "no-schedule-insns",         \
                                      "no-thread-jumps", "no-tree-ch", "align-functions=2", "align-jumps=2",           \
                                      "align-loops=2", "no-tree-loop-distribute-patterns", "omit-frame-pointer")))
#endif
#elif !defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("Os", "omit-frame-pointer", "no-tree-loop-distribute-patterns")
#endif
#endif
#ifndef PERF_INNER_LOOP
#define PERF_INNER_LOOP
#endif

/* Whether the CPU can load and store a little-endian word at any address. */
#if PERF_GNU && defined(__ARM_FEATURE_UNALIGNED) && !defined(__ARM_BIG_ENDIAN)
#define PERF_UNALIGNED_WORDS 1
#else
#define PERF_UNALIGNED_WORDS 0
#endif

/* Keeps the compiler from working a pointer out again at each use. */
#if PERF_GNU
#define PERF_KEEP(pointer) __asm__("" : "+r"(pointer))
#else
#define PERF_KEEP(pointer) ((void)0)
#endif

#if defined(PERF_PORT_HEADER)
#include PERF_PORT_HEADER
#elif PERF_DESKTOP
#include "../ports/perf_port_desktop.h"
#elif PERF_CORTEX_M
#include "../ports/perf_port_cortex_m.h"
#elif defined(__riscv)
#include "../ports/perf_port_riscv.h"
#elif defined(__XTENSA__)
#include "../ports/perf_port_xtensa.h"
#elif defined(__AVR__)
#include "../ports/perf_port_avr.h"
#else
#error "The probe has no port to this CPU. Start one from ports/perf_port_template.h."
#endif

#ifdef PERF_CLOCK
#define perf_port_start_clock() true
#define perf_port_clock perf_user_clock

/* Here no local variable can hide the user's function. */
PERF_INLINE uint32_t perf_user_clock(void)
{
    return PERF_CLOCK();
}
#endif

#ifndef PERF_PORT_CLOCK_KIND
#define PERF_PORT_CLOCK_KIND PERF_CLOCK_USER
#endif

#ifndef PERF_PORT_USES_SYSTICK
#define PERF_PORT_USES_SYSTICK 0
#endif

#if PERF_EVENT_COUNTERS && !defined(PERF_DWT_EVENT_COUNTER)
#error "PERF_EVENT_COUNTERS needs the DWT as the clock."
#endif

/* Lets pending interrupts run between two masked parts. */
PERF_INLINE void perf_port_pause(uint32_t mask)
{
#if !PERF_THREADS
    perf_port_unmask(mask);
#if PERF_CORTEX_M
    /* Without it, the core need not notice that it was unmasked. */
    PERF_INSTRUCTION_BARRIER();
#endif
#if PERF_CORTEX_M && !defined(PERF_BASEPRI) && !defined(PERF_PORT_HEADER)
    PERF_DISABLE_INTERRUPTS();
#else
    (void)perf_port_mask();
#endif
#endif
    (void)mask;
}

#if PERF_CORES > 1
#define PERF_THIS_CORE ((unsigned)(PERF_CORE_ID()))
#define PERF_SHARE_WITH_CORES() PERF_MEMORY_BARRIER()
#else
#define PERF_THIS_CORE 0u
#define PERF_SHARE_WITH_CORES() ((void)0)
#endif

#endif
