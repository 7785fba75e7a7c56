#include "kernel.h"
#include "board.h"

#include <string.h>

#define MAX_TASKS 4
#define STACK_WORDS (BOARD_TASK_STACK_BYTES / sizeof(uint64_t))
#define STACK_FILL 0xA5A5A5A5A5A5A5A5u

struct kernel_task {
    void *context;
    const void *awaited; /* A mutex, a queue or `timer`; null while the task is ready. */
    uint32_t wake_at;
    unsigned priority;
    unsigned base_priority;
    perf_task traced;
};

/* The first is the idle task, which keeps the stack of main. */
static kernel_task tasks[MAX_TASKS];
static uint64_t stacks[MAX_TASKS - 1][STACK_WORDS];
static kernel_task *tasks_end = tasks + 1;
static kernel_task *running = tasks;
static const char timer;
static volatile unsigned sleepers;

void kernel_create_task(const char *name, unsigned priority, void (*entry)(void))
{
    kernel_task *const task = tasks_end++;
    uint64_t *const stack = stacks[task - tasks - 1];
    memset(stack, (uint8_t)STACK_FILL, sizeof *stacks);
    task->context = board_make_context(stack, sizeof *stacks, entry);
    task->priority = priority;
    task->base_priority = priority;
    task->traced = perf_task_create(name, false);
    perf_task_describe(task->traced, priority, sizeof *stacks);
    perf_task_set_stack(task->traced, stack, stack + STACK_WORDS);
}

void kernel_create_mutex(kernel_mutex *mutex, const char *name)
{
    mutex->traced = perf_object_name(perf_object_create(PERF_MUTEX, 1), name);
}

void kernel_create_queue(kernel_queue *queue, const char *name)
{
    queue->traced = perf_object_name(perf_object_create(PERF_QUEUE, KERNEL_QUEUE_LENGTH), name);
}

static void measure_stacks(void)
{
    for (const kernel_task *task = tasks + 1; task != tasks_end; task++) {
        const volatile uint64_t *const stack = stacks[task - tasks - 1];
        uint32_t unused = 0;
        while (stack[unused] == STACK_FILL) {
            unused++;
        }
        perf_task_set_stack_free(task->traced, unused * (uint32_t)sizeof *stack);
    }
}

/* The functions from here to kernel_start run with interrupts masked, or in one. */
static void *switch_task(void *context)
{
    running->context = context;
    kernel_task *best = tasks;
    for (kernel_task *task = tasks + 1; task != tasks_end; task++) {
        if (task->awaited == NULL && task->priority > best->priority) {
            best = task;
        }
    }
    running = best;
    perf_task_switch(best->traced);
    return best->context;
}

static void wake_waiters(const void *awaited)
{
    for (kernel_task *task = tasks + 1; task != tasks_end; task++) {
        if (task->awaited == awaited && (awaited != &timer || (int32_t)(board_ticks() - task->wake_at) >= 0)) {
            task->awaited = NULL;
            perf_task_wake(task->traced);
            if (task->priority > running->priority) {
                board_request_switch();
            }
        }
    }
}

static void end_delays(void)
{
    if (sleepers != 0) {
        wake_waiters(&timer);
    }
}

static void block(const void *awaited, perf_wait reason, perf_object object)
{
    running->awaited = awaited;
    perf_task_block(reason, object);
    board_request_switch();
    board_unmask();
    board_mask();
}

static void lend_priority(kernel_task *task, unsigned priority)
{
    task->priority = priority;
    perf_task_inherit(task->traced, priority);
}

void kernel_start(void)
{
    running->traced = perf_task_create("idle", true);
    perf_task_describe(running->traced, 0, 0);
    perf_task_set_refresh(measure_stacks);
    board_mask();
    board_start_switching(end_delays, switch_task);
    board_request_switch();
    board_unmask();
}

void kernel_sleep_until(uint32_t tick)
{
    board_mask();
    if ((int32_t)(board_ticks() - tick) < 0) {
        running->wake_at = tick;
        sleepers++;
        block(&timer, PERF_WAIT_DELAY, 0);
        sleepers--;
    }
    board_unmask();
}

void kernel_lock(kernel_mutex *mutex)
{
    board_mask();
    while (mutex->holder != NULL) {
        if (mutex->holder->priority < running->priority) {
            lend_priority(mutex->holder, running->priority);
        }
        block(mutex, PERF_WAIT_TAKE, mutex->traced);
    }
    mutex->holder = running;
    perf_lock_take(mutex->traced);
    board_unmask();
}

void kernel_unlock(kernel_mutex *mutex)
{
    board_mask();
    mutex->holder = NULL;
    perf_lock_give(mutex->traced, false);
    if (running->priority != running->base_priority) {
        lend_priority(running, running->base_priority);
    }
    wake_waiters(mutex);
    board_unmask();
}

bool kernel_send(kernel_queue *queue, uint32_t item)
{
    board_mask();
    const bool has_room = queue->sent - queue->received < KERNEL_QUEUE_LENGTH;
    if (has_room) {
        queue->items[queue->sent++ % KERNEL_QUEUE_LENGTH] = item;
        perf_queue_send(queue->traced, queue->sent - queue->received, false);
        wake_waiters(queue);
    } else {
        perf_object_fail(queue->traced, false);
    }
    board_unmask();
    return has_room;
}

uint32_t kernel_receive(kernel_queue *queue)
{
    board_mask();
    while (queue->sent == queue->received) {
        block(queue, PERF_WAIT_RECEIVE, queue->traced);
    }
    const uint32_t item = queue->items[queue->received++ % KERNEL_QUEUE_LENGTH];
    board_unmask();
    return item;
}
