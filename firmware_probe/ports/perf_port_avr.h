/* AVR: masking by the status register. There is no cycle counter, so the clock is a timer's. */
#ifndef PERF_PORT_AVR_H
#define PERF_PORT_AVR_H

#ifndef PERF_CLOCK
#error "An AVR has no cycle counter. Set PERF_CLOCK to a function that reads a timer."
#endif

PERF_INLINE uint32_t perf_port_mask(void)
{
    uint8_t status;
    __asm__ volatile("in %0, __SREG__\n cli" : "=r"(status)::"memory");
    return status;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    /* A pending interrupt is taken only after one more instruction, which must not be the next "cli". */
    __asm__ volatile("out __SREG__, %0\n nop" ::"r"((uint8_t)state) : "memory");
}

#endif
