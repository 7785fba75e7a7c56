/* Picks the port: masking, the clock and the core's number. ports/perf_port_template.h states the contract. */
#ifndef PERF_PORT_H
#define PERF_PORT_H

#include "perf_probe.h"

#include "perf_wire.h"

#if defined(PERF_PORT_HEADER)
#include PERF_PORT_HEADER
#elif PERF_DESKTOP
#include "../ports/perf_port_desktop.h"
#elif PERF_CORTEX_M
#include "../ports/perf_port_cortex_m.h"
#elif defined(__riscv)
#include "../ports/perf_port_riscv.h"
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

#if PERF_EVENT_COUNTERS && !defined(PERF_DWT_EVENT_COUNTER)
#error "PERF_EVENT_COUNTERS needs the DWT as the clock."
#endif

/* Lets pending interrupts run, amid masked work. */
PERF_INLINE void perf_port_pause(uint32_t mask)
{
#if PERF_CORTEX_M && !defined(PERF_BASEPRI) && !defined(PERF_PORT_HEADER)
    perf_port_unmask(mask);
    PERF_DISABLE_INTERRUPTS();
#elif !PERF_THREADS
    perf_port_unmask(mask);
    (void)perf_port_mask();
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

/* Brackets work that is safe against interrupts as it stands, but not against threads that run in parallel. */
#if PERF_THREADS
#define PERF_HOLD_THREADS() ((void)perf_port_mask())
#define PERF_RELEASE_THREADS() perf_port_unmask(0)
#else
#define PERF_HOLD_THREADS() ((void)0)
#define PERF_RELEASE_THREADS() ((void)0)
#endif

#endif
