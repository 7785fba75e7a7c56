/* What the sampled test programs share: work of a known length, a link of a known speed, and the end of a run. */
#ifndef SAMPLED_PROGRAM_H
#define SAMPLED_PROGRAM_H

#include "sample_timer.h"

#ifndef SAMPLES
#define SAMPLES 10000
#endif

/* A function of its own, which is not the last thing that its caller does. */
#define STEP __attribute__((noinline, noclone, no_icf, optimize("no-optimize-sibling-calls"))) static void

/* scripts/boot-qemu gives every instruction 32 ns. */
#define ROUNDS(microseconds) ((microseconds)*1000 / (2 * 32))

__attribute__((always_inline)) static inline void spin(uint32_t rounds)
{
#ifdef __riscv
    __asm__ volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(rounds) : : "memory");
#else
    __asm__ volatile(".syntax unified\n 1: subs %0, #1\n bne 1b" : "+l"(rounds) : : "cc", "memory");
#endif
}

/* The link of the demo, which takes BOARD_BAUD. */
size_t link_write(const uint8_t *bytes, size_t count);

#ifdef PERF_CLOCK
/* The second CMSDK timer stands in for the DWT, which QEMU lacks. */
uint32_t PERF_CLOCK(void)
{
    return ~REGISTER(0x40001004);
}
#endif

static inline bool needs_samples(void)
{
    static const volatile uint32_t wanted = SAMPLES;
    return samples_taken < wanted;
}

static void start_profiling(void)
{
#ifdef PERF_CLOCK
    REGISTER(0x40001008) = UINT32_MAX;
    REGISTER(0x40001000) = 1;
#endif
    board_init();
    board_start_ticks();
    PERF_InitHz(board_clock_hz);
    PERF_SetWriter(link_write);
}

static void end_run(void)
{
    static const char words[] = "=== end";
    PERF_SetWriter(board_write);
    while (!PERF_Flush()) {
    }
    for (size_t sent = 0; sent != sizeof words;) {
        sent += board_write((const uint8_t *)words + sent, sizeof words - sent);
    }
    for (;;) {
        board_sleep_through(board_ticks());
    }
}

#endif
