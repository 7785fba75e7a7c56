/* A small priority scheduler for Cortex-M3 and up. It calls the trace hooks where FreeRTOS does, with the names that
 * they refer to, and stands in for that kernel in the tests. */
#ifndef SWITCHER_H
#define SWITCHER_H

#include <stddef.h>
#include <stdint.h>

#define configIDLE_TASK_NAME "IDLE"
#define SWITCHER_HEAP_BYTES 16384u

typedef struct switcher_task switcher_task;

/* The stack comes from the heap. Returns NULL if it does not fit. */
switcher_task *switcher_create(const char *name, unsigned priority, size_t stack_bytes, void (*entry)(void));

/* Only for the latest task created, and not from that task. */
void switcher_delete(switcher_task *task);

/* A task of priority 0 must always be ready to run. */
void switcher_start(void);

uint32_t switcher_ticks(void);
void switcher_sleep_until(uint32_t tick);

#endif
