/* A board inside a process: its UART is standard output and standard input.
 *
 * Its clock counts work, as an emulator's does. The program and the probe are compiled so that each basic block they
 * execute calls the hook below, and sleeping skips to the next tick once the wall clock has reached it. So the loop
 * fills half of this board's time with a few per cent of the host's, and a busy host does not disturb the figures.
 * The hook also runs the interrupts: the tick, task switches and a sampler. This file itself is compiled without the
 * hook. */
#include "board.h"
#include "desktop_host.h"

#include <perf_probe.h>

#include <stdio.h>
#include <stdlib.h>

#define CLOCK_HZ 168000000u
#define CYCLES_PER_BLOCK 8u
#define CYCLES_PER_TICK (CLOCK_HZ / BOARD_TICK_HZ)
#define CYCLES_PER_SAMPLE (2 * CYCLES_PER_TICK)
#define NANOSECONDS_PER_SECOND 1000000000
#define TICKS_PER_WAKE_UP 5u
#define MAX_CONTEXTS 8

const char board_name[] = "a simulated board, whose clock counts the code it runs";
const uint32_t board_clock_hz = CLOCK_HZ;

/* The contexts that were made, each with the function that it starts in. */
static struct {
    void *context;
    void (*entry)(void);
} made[MAX_CONTEXTS];
static unsigned made_count;

volatile uint32_t board_masked;

static volatile uint64_t cycles;
static volatile uint64_t tick_due = UINT64_MAX;
static volatile uint32_t ticks;
static void (*tick_handler)(void);
static void *(*switch_handler)(void *context);
static volatile bool switch_requested;
static volatile bool in_raised_interrupt;
static void *resumed;
static volatile uint64_t sample_due = UINT64_MAX;
static const uintptr_t *stack_top;
static int64_t started_at;
static bool input_ready;

/* The sampler takes none of the board's time. */
static void take_sample(void *pc, const uintptr_t *frame, const uintptr_t *stack)
{
    const uint64_t now = cycles;
    const uint32_t masked = board_masked;
    board_masked = 1;
    sample_due = UINT64_MAX;
    const perf_interrupted code = {.pc = (uintptr_t)pc,
                                   .frame_pointer = *frame,
                                   .stack = stack,
                                   .stack_top = stack <= stack_top ? stack_top : NULL};
    perf_sample(&code);
    sample_due = now + CYCLES_PER_SAMPLE / 2 + perf_sampler_random() % CYCLES_PER_SAMPLE;
    cycles = now;
    board_masked = masked;
}

static void *choose_context(void *context)
{
    resumed = switch_handler(context);
    return resumed;
}

static void switch_context(void)
{
    const uintptr_t *const own_stack_top = stack_top;
    host_switch_context(choose_context);
    stack_top = own_stack_top;
}

static void run_interrupts(void)
{
    board_masked = 1;
    if (cycles >= tick_due) {
        tick_due += CYCLES_PER_TICK;
        PERF_Tick();
        ticks++;
        if (tick_handler != NULL) {
            tick_handler();
        }
    }
    if (switch_requested && !in_raised_interrupt) {
        switch_requested = false;
        switch_context();
    }
    board_masked = 0;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler chooses the name.
__attribute__((noinline)) void __sanitizer_cov_trace_pc(void)
{
    cycles += CYCLES_PER_BLOCK;
    if (cycles >= sample_due) {
        take_sample(__builtin_return_address(0), __builtin_frame_address(0), __builtin_dwarf_cfa());
    }
    if ((cycles >= tick_due || switch_requested) && !board_masked) {
        run_interrupts();
    }
}

uint32_t board_cycles(void)
{
    return (uint32_t)cycles;
}

/* Ends the program when whoever holds either pipe has let go of it. */
static void serve_pipes(void)
{
    if (fflush(stdout) != 0 || host_input_abandoned()) {
        exit(EXIT_SUCCESS);
    }
    input_ready = host_input_ready();
}

static void wait_for_wall_clock(void)
{
    const int64_t due = started_at + (int64_t)(cycles / CYCLES_PER_TICK) * (NANOSECONDS_PER_SECOND / BOARD_TICK_HZ);
    const int64_t early = due - host_nanoseconds();
    if (early > 0) {
        host_sleep(early);
    }
}

void board_init(void)
{
    if (!host_open_pipes()) {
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
    const size_t received = host_read(bytes, capacity);
    input_ready = received > 0 && host_input_ready();
    return received;
}

void board_start_ticks(void)
{
    /* Anywhere above main's frame will do, and the C library's frames lie there. */
    stack_top = (const uintptr_t *)__builtin_dwarf_cfa() + 32;
    sample_due = cycles;
    tick_due = CYCLES_PER_TICK;
    started_at = host_nanoseconds();
}

uint32_t board_ticks(void)
{
    return ticks;
}

void board_sleep_through(uint32_t tick)
{
    static uint32_t woken_at;
    if (tick - woken_at >= TICKS_PER_WAKE_UP) {
        woken_at = tick;
        serve_pipes();
        wait_for_wall_clock();
    }
    while (ticks == tick) {
        const uint64_t next = sample_due < tick_due ? sample_due : tick_due;
        cycles = next > cycles ? next : cycles;
        __sanitizer_cov_trace_pc();
    }
}

void board_raise_interrupt(void (*handler)(void))
{
    in_raised_interrupt = true;
    handler();
    in_raised_interrupt = false;
}

void board_mask(void)
{
    board_masked = 1;
}

void board_unmask(void)
{
    run_interrupts();
}

static void start_task(void)
{
    unsigned index = 0;
    while (made[index].context != resumed) {
        index++;
    }
    stack_top = __builtin_dwarf_cfa();
    board_masked = 0;
    made[index].entry();
    abort();
}

void *board_make_context(void *stack, size_t size, void (*entry)(void))
{
    if (made_count == MAX_CONTEXTS) {
        abort();
    }
    made[made_count].entry = entry;
    made[made_count].context = host_make_context(stack, size, start_task);
    return made[made_count++].context;
}

void board_start_switching(void (*on_tick)(void), void *(*on_switch)(void *context))
{
    tick_handler = on_tick;
    switch_handler = on_switch;
}

void board_request_switch(void)
{
    switch_requested = true;
}
