/* Work in step with the tick. Of each millisecond, 20 % is in `filter`, 10 % in `critical` with interrupts masked, and
 * on a Cortex-M 15 % in an interrupt. With BURSTS it is busy for 60 ms of every 100 instead, without a poll, and masks
 * interrupts for 10 ms of those. */
#include "sampled_program.h"

#ifdef __riscv
#define MASK() __asm__ volatile("csrci mstatus, 8" ::: "memory")
#define UNMASK() __asm__ volatile("csrsi mstatus, 8" ::: "memory")
#else
#define MASK() __asm__ volatile("cpsid i" ::: "memory")
#define UNMASK() __asm__ volatile("cpsie i\n isb" ::: "memory")
#endif

static volatile float level = 1;

STEP filter(uint32_t rounds)
{
    /* With an FPU, exception frames are longer from here on. */
    level = level * 0.5f + 1;
    spin(rounds);
}

STEP control(uint32_t rounds)
{
    volatile uint32_t scratch[20];
    scratch[0] = rounds;
    PERF_START("control");
    filter(scratch[0]);
    PERF_STOP("control");
}

STEP critical(uint32_t rounds)
{
    MASK();
    spin(rounds);
    UNMASK();
}

#ifdef BURSTS

STEP prepare(void)
{
    spin(ROUNDS(10000));
}

STEP run_period(void)
{
    const uint32_t end = board_ticks() + 40;
    while (board_ticks() < end) {
        spin(ROUNDS(200));
        PERF_Poll();
    }
    prepare();
    control(ROUNDS(40000));
    critical(ROUNDS(10000));
}

#else

#ifndef __riscv
STEP receive(void)
{
    spin(ROUNDS(150));
}

STEP on_interrupt(void)
{
    PERF_ISR_ENTER("uart");
    receive();
    PERF_ISR_EXIT();
}
#endif

STEP run_period(void)
{
    board_sleep_through(board_ticks());
    control(ROUNDS(200));
    critical(ROUNDS(100));
#ifndef __riscv
    board_raise_interrupt(on_interrupt);
#endif
    PERF_Poll();
}

#endif

int main(void)
{
#ifdef __ARM_FP
    REGISTER(0xE000ED88) |= 0xFu << 20;
#endif
    start_profiling();
    start_sampler();
    while (needs_samples()) {
        run_period();
    }
    end_run();
    return 0;
}
