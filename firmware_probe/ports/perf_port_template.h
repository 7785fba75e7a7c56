/* A port to another CPU. Copy this file, define the four things that it asks for, and build with
 * -DPERF_PORT_HEADER='"my_port.h"'. With PERF_CLOCK the clock's functions are not used and may be left out. */
#ifndef PERF_PORT_TEMPLATE_H
#define PERF_PORT_TEMPLATE_H

/* Stand-ins for your CPU's own means. */
uint32_t cpu_disable_interrupts(void);
void cpu_restore_interrupts(uint32_t state);
void cpu_start_cycle_counter(void);
uint32_t cpu_cycle_count(void);

/* Masks every interrupt that calls the probe, and returns the state before. Calls nest. Both functions must keep the
 * compiler from moving memory accesses across them. */
PERF_INLINE uint32_t perf_port_mask(void)
{
    return cpu_disable_interrupts();
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    cpu_restore_interrupts(state);
}

/* Starts the counter without changing its value, as others may use it. Returns false if there is none. */
PERF_INLINE bool perf_port_start_clock(void)
{
    cpu_start_cycle_counter();
    return true;
}

/* Counts up and wraps at 2^PERF_CLOCK_BITS. Called with interrupts masked. */
PERF_INLINE uint32_t perf_port_clock(void)
{
    return cpu_cycle_count();
}

#endif
