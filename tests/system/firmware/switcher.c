#include "switcher.h"
#include "board.h"
#include "cortex_m.h"

#include <perf_freertos.h>

#include <string.h>

#define MAX_TASKS 6
#define SAVED_WORDS 16
#define THUMB_STATE 0x01000000u
#define INTERRUPT_CONTROL REGISTER(0xE000ED04)
#define PEND_SWITCH (1u << 28)
#define HANDLER_PRIORITIES REGISTER(0xE000ED20)
#define SWITCH_AND_TICK_LEAST_URGENT 0xFFFF0000u

struct switcher_task {
    uint32_t *saved_stack;
    uint32_t *pxStack;
    unsigned uxPriority;
    char pcTaskName[16];
    volatile uint32_t wake_at;
};

static switcher_task tasks[MAX_TASKS];
static volatile unsigned task_count;
static switcher_task *volatile pxCurrentTCB;
static bool started;
static volatile uint32_t ticks;
static uint64_t heap[SWITCHER_HEAP_BYTES / sizeof(uint64_t)];
static size_t heap_used;

size_t xPortGetFreeHeapSize(void)
{
    return sizeof heap - heap_used;
}

static void request_switch(void)
{
    INTERRUPT_CONTROL = PEND_SWITCH;
    __asm__ volatile("dsb\n isb" ::: "memory");
}

static uint32_t *allocate(size_t size)
{
    uint32_t *block = size <= xPortGetFreeHeapSize() ? (uint32_t *)heap + heap_used / sizeof *block : NULL;
    heap_used += block == NULL ? 0 : size;
    traceMALLOC(block, size);
    return block;
}

static void task_returned(void)
{
    for (;;) {
    }
}

switcher_task *switcher_create(const char *name, unsigned priority, size_t stack_bytes, void (*entry)(void))
{
    uint32_t *stack = allocate(stack_bytes);
    if (stack == NULL) {
        return NULL;
    }
    memset(stack, INCLUDE_uxTaskGetStackHighWaterMark ? 0xA5 : 0, stack_bytes);
    switcher_task *task = &tasks[task_count];
    memset(task, 0, sizeof *task);
    strncpy(task->pcTaskName, name, sizeof task->pcTaskName - 1);
    task->uxPriority = priority;
    task->pxStack = stack;
    task->saved_stack = stack + stack_bytes / sizeof *stack - SAVED_WORDS;
    task->saved_stack[SAVED_WORDS - 1] = THUMB_STATE;
    task->saved_stack[SAVED_WORDS - 2] = (uint32_t)entry & ~1u;
    task->saved_stack[SAVED_WORDS - 3] = (uint32_t)task_returned;
    __asm__ volatile("cpsid i" ::: "memory");
    traceTASK_CREATE(task);
    task_count++;
    __asm__ volatile("cpsie i" ::: "memory");
    return task;
}

void switcher_delete(switcher_task *task)
{
    __asm__ volatile("cpsid i" ::: "memory");
    task_count--;
    traceTASK_DELETE(task);
    __asm__ volatile("cpsie i" ::: "memory");
    heap_used = (size_t)((char *)task->pxStack - (char *)heap);
    /* A size that disagrees with the allocation's, as older kernels give. */
    traceFREE(task->pxStack, 1);
}

/* Like the kernel's, it calls the hook even when it picks the same task again. */
__attribute__((used)) static uint32_t *choose_task(uint32_t *saved_stack)
{
    if (started) {
        pxCurrentTCB->saved_stack = saved_stack;
    }
    started = true;
    switcher_task *best = NULL;
    for (switcher_task *task = tasks; task < tasks + task_count; task++) {
        if (task->wake_at <= ticks && (best == NULL || task->uxPriority > best->uxPriority)) {
            best = task;
        }
    }
    pxCurrentTCB = best;
    traceTASK_SWITCHED_IN();
    return best == NULL ? saved_stack : best->saved_stack;
}

__attribute__((naked)) void PendSV_Handler(void)
{
    __asm__("mrs r0, psp\n"
            "stmdb r0!, {r4-r11}\n"
            "bl choose_task\n"
            "ldmia r0!, {r4-r11}\n"
            "msr psp, r0\n"
            "mvn lr, #2\n" /* Return to a thread, on its own stack. */
            "bx lr");
}

void SysTick_Handler(void)
{
    traceTASK_INCREMENT_TICK(ticks);
    ticks++;
    if (pxCurrentTCB != NULL) {
        request_switch();
    }
}

void switcher_start(void)
{
    static uint32_t discarded_registers[SAVED_WORDS];
    HANDLER_PRIORITIES = SWITCH_AND_TICK_LEAST_URGENT;
    __asm__ volatile("msr psp, %0" : : "r"(discarded_registers + SAVED_WORDS) : "memory");
    /* As the kernel does, it announces a first task, and only then gives SysTick a new period. */
    pxCurrentTCB = &tasks[0];
    traceTASK_SWITCHED_IN();
    board_start_ticks();
    request_switch();
}

uint32_t switcher_ticks(void)
{
    return ticks;
}

void switcher_sleep_until(uint32_t tick)
{
    pxCurrentTCB->wake_at = tick;
    request_switch();
}
