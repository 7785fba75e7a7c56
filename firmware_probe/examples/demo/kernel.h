/* A small preemptive kernel with fixed priorities. It is also an example of a port through perf_rtos.h. */
#ifndef DEMO_KERNEL_H
#define DEMO_KERNEL_H

#include <perf_rtos.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KERNEL_QUEUE_LENGTH 8u

typedef struct kernel_task kernel_task;

/* With priority inheritance. A task may hold one mutex at a time. */
typedef struct {
    kernel_task *holder;
    perf_object traced;
} kernel_mutex;

typedef struct {
    uint32_t items[KERNEL_QUEUE_LENGTH];
    unsigned sent;
    unsigned received;
    perf_object traced;
} kernel_queue;

/* Call these before kernel_start. There is room for three tasks. Priorities start at 1, and a higher one is more
 * urgent. `entry` never returns. */
void kernel_create_task(const char *name, unsigned priority, void (*entry)(void));
void kernel_create_mutex(kernel_mutex *mutex, const char *name);
void kernel_create_queue(kernel_queue *queue, const char *name);

/* The caller goes on as the idle task, which must never block. */
void kernel_start(void);

/* Returns at once if board_ticks() has reached `tick`. */
void kernel_sleep_until(uint32_t tick);

void kernel_lock(kernel_mutex *mutex);
void kernel_unlock(kernel_mutex *mutex);

/* Never waits. Returns false if the queue is full. */
bool kernel_send(kernel_queue *queue, uint32_t item);
uint32_t kernel_receive(kernel_queue *queue);

#endif
