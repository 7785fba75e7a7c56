/* Ticks, sleep and the raised interrupt, which are the same on every Cortex-M. */
#include "cortex_m.h"
#include "board.h"

#include <perf_probe.h>

#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_LOAD REGISTER(0xE000E014)
#define SYSTICK_VALUE REGISTER(0xE000E018)
#define SYSTICK_RUN_ON_CORE_CLOCK_WITH_INTERRUPT 7u
#define NVIC_ENABLE REGISTER(0xE000E100)
#define NVIC_PEND REGISTER(0xE000E200)
#define NVIC_PRIORITY REGISTER(0xE000E400)
#define LOW_PRIORITY 0xC0u

static volatile uint32_t ticks[BOARD_CORES];
static void (*volatile raised_handler)(void);

#if BOARD_CORES == 1
unsigned board_core(void)
{
    return 0;
}
#endif

__attribute__((weak)) void SysTick_Handler(void)
{
    PERF_Tick();
    ticks[board_core()]++;
}

void board_start_ticks(void)
{
    SYSTICK_LOAD = board_clock_hz / BOARD_TICK_HZ - 1;
    SYSTICK_VALUE = 0;
    SYSTICK_CONTROL = SYSTICK_RUN_ON_CORE_CLOCK_WITH_INTERRUPT;
}

uint32_t board_ticks(void)
{
    return ticks[board_core()];
}

void board_sleep_through(uint32_t tick)
{
    while (board_ticks() == tick) {
        /* Masked, a tick that comes after the check still ends the sleep. */
        __asm__ volatile("cpsid i" ::: "memory");
        if (board_ticks() == tick) {
            __asm__ volatile("wfi");
        }
        __asm__ volatile("cpsie i\n isb" ::: "memory");
    }
}

void IRQ0_Handler(void)
{
    raised_handler();
}

void board_raise_interrupt(void (*handler)(void))
{
    raised_handler = handler;
    NVIC_PRIORITY = LOW_PRIORITY;
    NVIC_ENABLE = 1;
    NVIC_PEND = 1;
    __asm__ volatile("dsb\n isb" ::: "memory");
}
