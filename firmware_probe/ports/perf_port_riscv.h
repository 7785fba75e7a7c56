/* RISC-V in machine mode: masking by mstatus.MIE, and mcycle. */
#ifndef PERF_PORT_RISCV_H
#define PERF_PORT_RISCV_H

/* The instructions are spelt with .insn, because toolchains disagree on whether -march must name Zicsr.
 * Function 2 is csrrs and 3 is csrrc; a register's number is a signed 12-bit field. */
#define PERF_CSR_SET(number, old, bits)                                                                                \
    __asm__ volatile(".insn i 0x73, 2, %0, %1, " #number : "=r"(old) : "r"(bits) : "memory")
#define PERF_CSR_CLEAR(number, old, bits)                                                                              \
    __asm__ volatile(".insn i 0x73, 3, %0, %1, " #number : "=r"(old) : "r"(bits) : "memory")
#define PERF_MSTATUS_MIE 8ul

PERF_INLINE uint32_t perf_port_mask(void)
{
    unsigned long status;
    PERF_CSR_CLEAR(0x300, status, PERF_MSTATUS_MIE);
    return (uint32_t)(status & PERF_MSTATUS_MIE);
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    unsigned long status;
    PERF_CSR_SET(0x300, status, (unsigned long)state);
    (void)status;
}

#ifndef PERF_CLOCK

#define PERF_PORT_CLOCK_KIND PERF_CLOCK_MCYCLE

PERF_INLINE uint32_t perf_port_clock(void)
{
    unsigned long cycles;
    __asm__ volatile(".insn i 0x73, 2, %0, x0, 0xB00 - 0x1000" : "=r"(cycles));
    return (uint32_t)cycles;
}

PERF_INLINE bool perf_port_start_clock(void)
{
    /* Older cores trap on mcountinhibit, so it is touched only if the counter stands still. */
    const uint32_t before = perf_port_clock();
    if (perf_port_clock() == before) {
        unsigned long inhibited;
        PERF_CSR_CLEAR(0x320, inhibited, 1ul);
        (void)inhibited;
    }
    return true;
}

#endif

#endif
