/* The probe's port to the board of desktop.c, whose interrupts come between basic blocks. */
#ifndef DESKTOP_PORT_H
#define DESKTOP_PORT_H

extern volatile uint32_t board_masked;

PERF_INLINE uint32_t perf_port_mask(void)
{
    const uint32_t state = board_masked;
    board_masked = 1;
    PERF_COMPILER_BARRIER();
    return state;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    PERF_COMPILER_BARRIER();
    board_masked = state;
}

#endif
