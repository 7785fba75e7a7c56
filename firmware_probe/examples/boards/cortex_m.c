/* Ticks, sleep, the raised interrupt and task switches, which are the same on every Cortex-M. */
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
#define INTERRUPT_CONTROL REGISTER(0xE000ED04)
#define PEND_SWITCH (1u << 28)
#define HANDLER_PRIORITIES REGISTER(0xE000ED20)
#define SWITCH_LEAST_URGENT 0x00FF0000u
#define THUMB_STATE 0x01000000u
#define RETURN_TO_THREAD 0xFFFFFFF9u

/* What PendSV_Handler pushes, under what the core has pushed. */
typedef struct {
    uint32_t r8_to_r11[4];
    uint32_t r3_to_r7[5];
    uint32_t exception_return;
    uint32_t r0_to_lr[6];
    uint32_t pc;
    uint32_t status;
} saved_context;

static volatile uint32_t ticks[BOARD_CORES];
static void (*volatile raised_handler)(void);
static void (*volatile tick_handler)(void);
static void *(*volatile switch_handler)(void *context);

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
    if (tick_handler != NULL && board_core() == 0) {
        tick_handler();
    }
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
        if (BOARD_STAYS_AWAKE && BOARD_CORES == 1) {
            continue;
        }
        /* Masked, a tick that comes after the check still ends the sleep. */
        board_mask();
        if (board_ticks() == tick) {
            __asm__ volatile("wfi");
        }
        board_unmask();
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

void board_mask(void)
{
    __asm__ volatile("cpsid i" ::: "memory");
}

void board_unmask(void)
{
    __asm__ volatile("cpsie i\n isb" ::: "memory");
}

void *board_make_context(void *stack, size_t size, void (*entry)(void))
{
    saved_context *const context = (saved_context *)((char *)stack + size) - 1;
    *context =
        (saved_context){.exception_return = RETURN_TO_THREAD, .pc = (uint32_t)entry & ~1u, .status = THUMB_STATE};
    return context;
}

void board_start_switching(void (*on_tick)(void), void *(*on_switch)(void *context))
{
    HANDLER_PRIORITIES = SWITCH_LEAST_URGENT;
    tick_handler = on_tick;
    switch_handler = on_switch;
}

void board_request_switch(void)
{
    INTERRUPT_CONTROL = PEND_SWITCH;
}

static void *next_context(void *context)
{
    return switch_handler(context);
}

/* In instructions that a Cortex-M0 has too. Pushing r3 keeps the stack aligned. */
__attribute__((naked, weak)) void PendSV_Handler(void)
{
    __asm__ volatile("cpsid i\n push {r3-r7, lr}\n"
                     "mov r4, r8\n mov r5, r9\n mov r6, r10\n mov r7, r11\n push {r4-r7}\n"
                     "mov r0, sp\n bl %c0\n mov sp, r0\n"
                     "pop {r4-r7}\n mov r8, r4\n mov r9, r5\n mov r10, r6\n mov r11, r7\n"
                     "cpsie i\n pop {r3-r7, pc}"
                     :
                     : "i"(next_context));
}
