/* A program without the probe, whose time is split in known parts. Of the main loop, `filter` takes three quarters and
 * `log_state` one. Where SysTick runs at one instruction per nanosecond, its handler takes a fifth of all time. */
#include "board.h"

/* Five instructions per round. They are the same in every function, so that an emulator runs them equally fast. */
#define WORK(rounds)                                                                                                   \
    for (uint32_t round = (rounds); round != 0; round--) {                                                             \
        turns++;                                                                                                       \
    }

static volatile uint32_t turns;

__attribute__((noipa)) static void filter(uint32_t rounds)
{
    WORK(rounds)
}

__attribute__((noipa)) static void control(void)
{
    filter(600);
    turns++;
}

__attribute__((noipa)) static void log_state(uint32_t rounds)
{
    WORK(rounds)
}

#ifdef __ARM_ARCH_7EM__
void SysTick_Handler(void)
{
    WORK(40000)
}
#endif

int main(void)
{
#ifdef __ARM_ARCH_7EM__
    board_start_ticks();
#endif
    for (;;) {
        control();
        log_state(200);
    }
}
