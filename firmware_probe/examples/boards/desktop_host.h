/* What the board of desktop.c needs of the operating system. Each folder of core/platform has a demo_host.c. */
#ifndef DESKTOP_HOST_H
#define DESKTOP_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Makes standard input and output carry bytes unchanged. False if the output is a terminal. */
bool host_open_pipes(void);

/* Whether a read of standard input would return at once. */
bool host_input_ready(void);
/* Whether the program that held standard input has let go of it. */
bool host_input_abandoned(void);
size_t host_read(uint8_t *bytes, size_t capacity);

int64_t host_nanoseconds(void);
void host_sleep(int64_t nanoseconds);

/* A context that begins at `start`. It lies in `stack`. */
void *host_make_context(void *stack, size_t size, void (*start)(void));
/* Gives `choose` the running context, and runs the one that it returns. */
void host_switch_context(void *(*choose)(void *context));

#endif
