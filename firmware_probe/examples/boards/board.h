/* What a program needs of the board under it. Each board is one .c file here, with a linker script of the same name. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

#define BOARD_TICK_HZ 1000u

#ifndef BOARD_CORES
#define BOARD_CORES 1
#endif

#ifndef BOARD_BAUD
#define BOARD_BAUD 921600u
#endif

#ifndef BOARD_TASK_STACK_BYTES
#define BOARD_TASK_STACK_BYTES 1024u
#endif

extern const char board_name[];
extern const uint32_t board_clock_hz;

/* Sets up the UART. */
void board_init(void);

/* Neither waits. They return how many bytes they moved. */
size_t board_write(const uint8_t *bytes, size_t count);
size_t board_read(uint8_t *bytes, size_t capacity);

/* Starts the calling core's timer interrupt, which counts ticks and calls PERF_Tick. */
void board_start_ticks(void);
uint32_t board_ticks(void);

/* When QEMU runs in real time, it wakes a sleeping core late, and the probe rightly reports that as a fault of the
 * clock. With this setting the core waits in a loop instead. Two cores still sleep, or QEMU would starve one. */
#ifndef BOARD_STAYS_AWAKE
#define BOARD_STAYS_AWAKE 0
#endif

/* Sleeps for as long as board_ticks() equals `tick`. */
void board_sleep_through(uint32_t tick);

/* Runs `handler` in an interrupt that is less urgent than the tick, as a peripheral's would be. */
void board_raise_interrupt(void (*handler)(void));

/* What a kernel needs, on the first core. Interrupts run on the stack of the task that they interrupt. */

/* These do not nest. */
void board_mask(void);
void board_unmask(void);

/* Returns a context that begins at `entry`, which never returns. */
void *board_make_context(void *stack, size_t size, void (*entry)(void));

/* From now on the timer's interrupt calls `on_tick`. `on_switch` gets the context that stops, and returns the one to
 * run. Neither interrupts the other. */
void board_start_switching(void (*on_tick)(void), void *(*on_switch)(void *context));

/* `on_switch` is called as soon as interrupts are unmasked and none runs. */
void board_request_switch(void);

/* Only where BOARD_CORES is 2. `entry` never returns. */
void board_start_second_core(void (*entry)(void));
unsigned board_core(void);

#endif
