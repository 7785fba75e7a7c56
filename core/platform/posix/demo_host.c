/* The context functions have left POSIX, but every system still has them under this name. */
#define _XOPEN_SOURCE 600
#define _DARWIN_C_SOURCE

#include "desktop_host.h"

#include <poll.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define NANOSECONDS_PER_SECOND 1000000000

bool host_open_pipes(void)
{
    return !isatty(STDOUT_FILENO);
}

static short input_events(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    poll(&input, 1, 0);
    return input.revents;
}

bool host_input_ready(void)
{
    return input_events() & POLLIN;
}

bool host_input_abandoned(void)
{
    return input_events() & POLLHUP;
}

size_t host_read(uint8_t *bytes, size_t capacity)
{
    const ssize_t received = read(STDIN_FILENO, bytes, capacity);
    return received > 0 ? (size_t)received : 0;
}

int64_t host_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

void host_sleep(int64_t nanoseconds)
{
    const struct timespec pause = {nanoseconds / NANOSECONDS_PER_SECOND, nanoseconds % NANOSECONDS_PER_SECOND};
    nanosleep(&pause, NULL);
}

void *host_make_context(void *stack, size_t size, void (*start)(void))
{
    ucontext_t *const context = (ucontext_t *)((char *)stack + size) - 1;
    getcontext(context);
    context->uc_stack.ss_sp = stack;
    context->uc_stack.ss_size = size - sizeof *context;
    context->uc_link = NULL;
    makecontext(context, start, 0);
    return context;
}

void host_switch_context(void *(*choose)(void *context))
{
    ucontext_t own;
    const ucontext_t *const next = choose(&own);
    if (next != &own) {
        swapcontext(&own, next);
    }
}
