/* Contexts are fibers, which bring stacks of their own. */
#include "desktop_host.h"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>

/* It lies at the top of the stack that the board gave. */
typedef struct {
    void (*start)(void);
    size_t room;
    const char *top; /* Of the fiber's own stack. */
} fiber_task;

bool host_open_pipes(void)
{
    DWORD mode;
    _setmode(_fileno(stdout), _O_BINARY);
    return !GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode);
}

bool host_input_ready(void)
{
    DWORD waiting = 0;
    return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &waiting, NULL) && waiting > 0;
}

bool host_input_abandoned(void)
{
    return !PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, NULL, NULL) &&
           GetLastError() == ERROR_BROKEN_PIPE;
}

size_t host_read(uint8_t *bytes, size_t capacity)
{
    DWORD received = 0;
    ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, (DWORD)capacity, &received, NULL);
    return received;
}

int64_t host_nanoseconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (int64_t)((double)count.QuadPart * 1e9 / (double)rate.QuadPart);
}

void host_sleep(int64_t nanoseconds)
{
    Sleep((DWORD)((nanoseconds + 999999) / 1000000));
}

static fiber_task *running_task;

static void WINAPI start_fiber(void *task)
{
    running_task = task;
    running_task->top = __builtin_frame_address(0);
    running_task->start();
}

void *host_make_context(void *stack, size_t size, void (*start)(void))
{
    fiber_task *const task = (fiber_task *)((char *)stack + size) - 1;
    *task = (fiber_task){.start = start, .room = size - sizeof *task};
    return CreateFiber(0, start_fiber, task);
}

/* The kernel measures how much of the board's stack was written. */
static void mark_stack_use(fiber_task *task)
{
    const size_t depth = (size_t)(task->top - (const char *)__builtin_frame_address(0));
    const size_t used = depth < task->room ? depth : task->room;
    memset((char *)task - used, 0, used);
}

void host_switch_context(void *(*choose)(void *context))
{
    static void *running;
    if (running == NULL) {
        running = ConvertThreadToFiber(NULL);
    }
    fiber_task *const own_task = running_task;
    if (own_task != NULL) {
        mark_stack_use(own_task);
    }
    void *const own = running;
    running = choose(own);
    if (running != own) {
        SwitchToFiber(running);
    }
    running_task = own_task;
}
