/* A board inside a POSIX process: its UART is standard output and standard input.
 *
 * Its clock counts work, as an emulator's does. The program and the probe are compiled so that each basic block they
 * execute calls the hook below, and sleeping skips to the next tick once the wall clock has reached it. So the loop
 * fills half of this board's time with a few per cent of the host's, and a busy host does not disturb the figures.
 * The hook also stands in for the timer of a sampler. This file itself is compiled without the hook. */
#define _POSIX_C_SOURCE 200809L

#include "board.h"

#include <perf_probe.h>

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define CLOCK_HZ 168000000u
#define CYCLES_PER_BLOCK 8u
#define CYCLES_PER_TICK (CLOCK_HZ / BOARD_TICK_HZ)
#define CYCLES_PER_SAMPLE (2 * CYCLES_PER_TICK)
#define NANOSECONDS_PER_SECOND 1000000000
#define TICKS_PER_WAKE_UP 5u

const char board_name[] = "a simulated board, whose clock counts the code it runs";
const uint32_t board_clock_hz = CLOCK_HZ;

static volatile uint64_t cycles;
static volatile uint64_t sample_due = UINT64_MAX;
static const uintptr_t *stack_top;
static int64_t started_at;
static bool input_ready;

/* The sampler takes none of the board's time. */
static void take_sample(void *pc, const uintptr_t *frame, const uintptr_t *stack)
{
    const uint64_t now = cycles;
    sample_due = UINT64_MAX;
    const perf_interrupted code = {.pc = (uintptr_t)pc,
                                   .frame_pointer = *frame,
                                   .stack = stack,
                                   .stack_top = stack <= stack_top ? stack_top : NULL};
    perf_sample(&code);
    sample_due = now + CYCLES_PER_SAMPLE / 2 + perf_sampler_random() % CYCLES_PER_SAMPLE;
    cycles = now;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler chooses the name.
__attribute__((noinline)) void __sanitizer_cov_trace_pc(void)
{
    cycles += CYCLES_PER_BLOCK;
    if (cycles >= sample_due) {
        take_sample(__builtin_return_address(0), __builtin_frame_address(0), __builtin_dwarf_cfa());
        __asm__ volatile(""); /* A tail call would reuse the frame. */
    }
}

uint32_t board_cycles(void)
{
    return (uint32_t)cycles;
}

static int64_t wall_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

/* Ends the program when whoever holds either pipe has let go of it. */
static void serve_pipes(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    poll(&input, 1, 0);
    if (fflush(stdout) != 0 || (input.revents & POLLHUP)) {
        exit(EXIT_SUCCESS);
    }
    input_ready = input.revents & POLLIN;
}

static void wait_for_wall_clock(void)
{
    const int64_t due = started_at + (int64_t)(cycles / CYCLES_PER_TICK) * (NANOSECONDS_PER_SECOND / BOARD_TICK_HZ);
    const int64_t early = due - wall_nanoseconds();
    if (early > 0) {
        const struct timespec pause = {early / NANOSECONDS_PER_SECOND, early % NANOSECONDS_PER_SECOND};
        nanosleep(&pause, NULL);
    }
}

void board_init(void)
{
    if (isatty(STDOUT_FILENO)) {
        fputs("This program writes a binary stream. Run `cyclesight demo`, or redirect it to a file.\n", stderr);
        exit(EXIT_FAILURE);
    }
}

size_t board_write(const uint8_t *bytes, size_t count)
{
    return fwrite(bytes, 1, count, stdout);
}

size_t board_read(uint8_t *bytes, size_t capacity)
{
    if (!input_ready) {
        return 0;
    }
    const ssize_t received = read(STDIN_FILENO, bytes, capacity);
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    input_ready = received > 0 && poll(&input, 1, 0) > 0;
    return received > 0 ? (size_t)received : 0;
}

void board_start_ticks(void)
{
    /* Anywhere above main's frame will do, and the C library's frames lie there. */
    stack_top = (const uintptr_t *)__builtin_dwarf_cfa() + 32;
    sample_due = cycles;
    started_at = wall_nanoseconds();
}

uint32_t board_ticks(void)
{
    return (uint32_t)(cycles / CYCLES_PER_TICK);
}

void board_sleep_through(uint32_t tick)
{
    if (board_ticks() == tick) {
        const uint64_t end = cycles + CYCLES_PER_TICK - cycles % CYCLES_PER_TICK;
        while (sample_due + CYCLES_PER_BLOCK <= end) {
            cycles = sample_due;
            __sanitizer_cov_trace_pc();
        }
        cycles = end;
        PERF_Tick();
    }
    if (tick % TICKS_PER_WAKE_UP == 0) {
        serve_pipes();
        wait_for_wall_clock();
    }
}

void board_raise_interrupt(void (*handler)(void))
{
    handler();
}
