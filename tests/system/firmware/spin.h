/* Work of a known length: scripts/boot-qemu gives every instruction 32 ns. For Cortex-M3 and up. */
#ifndef SPIN_H
#define SPIN_H

#include <stdint.h>

static inline void spin_microseconds(uint32_t microseconds)
{
    uint32_t rounds = microseconds * 1000 / (2 * 32);
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(rounds) : : "cc", "memory");
}

#endif
