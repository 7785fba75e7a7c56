/* Xtensa, as in the ESP32, S2 and S3: masking by the interrupt level, and CCOUNT. */
#ifndef PERF_PORT_XTENSA_H
#define PERF_PORT_XTENSA_H

PERF_INLINE uint32_t perf_port_mask(void)
{
    uint32_t state;
    __asm__ volatile("rsil %0, 15" : "=a"(state)::"memory");
    return state;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    __asm__ volatile("wsr.ps %0\n rsync" ::"a"(state) : "memory");
}

#ifndef PERF_CLOCK

PERF_INLINE bool perf_port_start_clock(void)
{
    return true;
}

PERF_INLINE uint32_t perf_port_clock(void)
{
    uint32_t cycles;
    __asm__ volatile("rsr.ccount %0" : "=a"(cycles));
    return cycles;
}

#endif

#endif
