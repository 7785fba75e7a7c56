/* A desktop. With threads, one recursive lock stands in for masking. With PERF_CLOCK there is one thread and no lock.
 */
#ifndef PERF_PORT_DESKTOP_H
#define PERF_PORT_DESKTOP_H

#if PERF_THREADS

#define PERF_PORT_CLOCK_KIND PERF_CLOCK_DESKTOP

uint32_t perf_port_mask(void);
void perf_port_unmask(uint32_t state);

/* The system's clock, counted at the rate that was set last. Call these with the lock held. */
void perf_desktop_set_rate(uint32_t hertz);
uint64_t perf_desktop_clock(void);

PERF_INLINE bool perf_port_start_clock(void)
{
    return true;
}

#else

PERF_INLINE uint32_t perf_port_mask(void)
{
    return 0;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    (void)state;
}

#endif

#endif
