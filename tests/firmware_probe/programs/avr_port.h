/* A port to an ATmega, whose `int` has 16 bits. Timer 1 counts every eighth cycle. */
#ifndef AVR_PORT_H
#define AVR_PORT_H

#include <avr/interrupt.h>

PERF_INLINE uint32_t perf_port_mask(void)
{
    const uint8_t state = SREG;
    cli();
    return state;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    PERF_COMPILER_BARRIER();
    SREG = (uint8_t)state;
}

PERF_INLINE bool perf_port_start_clock(void)
{
    TCCR1B = 1 << CS11;
    return true;
}

PERF_INLINE uint32_t perf_port_clock(void)
{
    return TCNT1;
}

#endif
