/* A spare timer of each emulated board, as a sampler. Include it in one file. */
#ifndef SAMPLE_TIMER_H
#define SAMPLE_TIMER_H

#include "board.h"

#include <perf_probe.h>

#ifndef SAMPLE_PERIOD_US
#define SAMPLE_PERIOD_US 1000
#endif

static volatile uint32_t samples_taken;

static uint32_t random_period(uint32_t random, uint32_t ticks_per_microsecond)
{
    const uint32_t mean = SAMPLE_PERIOD_US * ticks_per_microsecond;
    samples_taken++;
    return mean / 2 + random % mean;
}

#ifdef __riscv

/* The supervisor's timer, whose interrupt also goes to machine mode. */
static void next_sample(uint32_t random)
{
    const uint64_t due = *(volatile uint64_t *)0x0200BFF8 + random_period(random, 10);
    __asm__ volatile("csrw 0x15D, %0\n csrw 0x14D, %1" : : "r"((uint32_t)(due >> 32)), "r"((uint32_t)due));
}

PERF_DEFINE_SAMPLER(sampler_handler, next_sample)

__attribute__((used)) static uintptr_t board_handler;

/* The board's handler takes the other interrupts, none of which uses `tp`. */
__attribute__((naked, aligned(64))) static void vectors(void)
{
    __asm__(".option push\n .option norvc\n .rept 5\n j 1f\n .endr\n j sampler_handler\n j 1f\n j 1f\n"
            "1: lui tp, %hi(board_handler)\n lw tp, %lo(board_handler)(tp)\n jr tp\n .option pop");
}

static void start_sampler(void)
{
    __asm__ volatile("csrr %0, mtvec" : "=r"(board_handler));
    __asm__ volatile("csrw mtvec, %0" : : "r"((uintptr_t)vectors + 1) : "memory");
    next_sample(0);
    __asm__ volatile("csrs mie, %0" : : "r"(1 << 5));
}

#else

#include "cortex_m.h"

#if __ARM_ARCH == 6

enum { SAMPLER_INTERRUPT = 8 };

/* The nRF51's TIMER0, at 1 MHz. */
static void next_sample(uint32_t random)
{
    REGISTER(0x40008140) = 0;
    REGISTER(0x40008540) = random_period(random, 1);
    REGISTER(0x4000800C) = 1;
}

static void start_timer(void)
{
    REGISTER(0x40008510) = 4;
    REGISTER(0x40008304) = 1 << 16;
    REGISTER(0x40008000) = 1;
}

#else

enum { SAMPLER_INTERRUPT = __ARM_ARCH == 8 ? 3 : 8 };
#define CMSDK_TIMER(offset) REGISTER((__ARM_ARCH == 8 ? 0x50000000 : 0x40000000) + (offset))

static void next_sample(uint32_t random)
{
    CMSDK_TIMER(12) = 1;
    CMSDK_TIMER(8) = random_period(random, board_clock_hz / 1000000);
}

static void start_timer(void)
{
    CMSDK_TIMER(0) = 9;
}

#endif

PERF_DEFINE_SAMPLER(sampler_handler, next_sample)

/* The linker puts this right after the board's vectors, which end at interrupt 0. */
__attribute__((section(".start.more"), used)) static void (*const more_vectors[SAMPLER_INTERRUPT])(void) = {
    [SAMPLER_INTERRUPT - 1] = sampler_handler};

static void start_sampler(void)
{
    /* The tick is less urgent, so that its handler is sampled too. */
    REGISTER(0xE000ED20) |= 0x80000000u;
    next_sample(0);
    start_timer();
    REGISTER(0xE000E100) = 1u << SAMPLER_INTERRUPT;
}

#endif

#endif
