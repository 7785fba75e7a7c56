/* RISC-V in machine mode: masking by mstatus.MIE, and mcycle. */
#ifndef PERF_PORT_RISCV_H
#define PERF_PORT_RISCV_H

/* The register that counts cycles. The smaller ESP32 chips have one of their own in place of mcycle. */
#ifndef PERF_RISCV_CYCLE_CSR
#ifdef ESP_PLATFORM
#include "soc/soc_caps.h"
#endif
#if defined(SOC_CPU_HAS_CSR_PC) && SOC_CPU_HAS_CSR_PC
#define PERF_RISCV_CYCLE_CSR 0x7E2
#else
#define PERF_RISCV_CYCLE_CSR 0xB00
#endif
#endif

/* The register whose bit 3 enables interrupts. WCH's CH32V runs main in user mode, and offers that bit in 0x800. */
#ifndef PERF_RISCV_STATUS_CSR
#define PERF_RISCV_STATUS_CSR 0x300
#endif

/* The instructions are spelt with .insn, because toolchains disagree on whether -march must name Zicsr.
 * Function 2 is csrrs and 3 is csrrc; a register's number is a signed 12-bit field. */
#define PERF_CSR_FIELD(number) PERF_QUOTE((((number) ^ 0x800) - 0x800))
#define PERF_CSR_SET(number, old, bits)                                                                                \
    __asm__ volatile(".insn i 0x73, 2, %0, %1, " PERF_CSR_FIELD(number) : "=r"(old) : "r"(bits) : "memory")
#define PERF_CSR_CLEAR(number, old, bits)                                                                              \
    __asm__ volatile(".insn i 0x73, 3, %0, %1, " PERF_CSR_FIELD(number) : "=r"(old) : "r"(bits) : "memory")
#define PERF_MSTATUS_MIE 8ul

PERF_INLINE uint32_t perf_port_mask(void)
{
    unsigned long status;
    PERF_CSR_CLEAR(PERF_RISCV_STATUS_CSR, status, PERF_MSTATUS_MIE);
    return (uint32_t)(status & PERF_MSTATUS_MIE);
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    unsigned long status;
    PERF_CSR_SET(PERF_RISCV_STATUS_CSR, status, (unsigned long)state);
    (void)status;
}

#ifndef PERF_CLOCK

#define PERF_PORT_CLOCK_KIND PERF_CLOCK_MCYCLE

PERF_INLINE uint32_t perf_port_clock(void)
{
    unsigned long cycles;
    __asm__ volatile(".insn i 0x73, 2, %0, x0, " PERF_CSR_FIELD(PERF_RISCV_CYCLE_CSR) : "=r"(cycles));
    return (uint32_t)cycles;
}

PERF_INLINE bool perf_port_start_clock(void)
{
    /* Older cores trap on mcountinhibit, so it is touched only if the counter stands still. */
    const uint32_t before = perf_port_clock();
    if (PERF_RISCV_CYCLE_CSR == 0xB00 && perf_port_clock() == before) {
        unsigned long inhibited;
        PERF_CSR_CLEAR(0x320, inhibited, 1ul);
        (void)inhibited;
    }
    return true;
}

#endif

#endif
