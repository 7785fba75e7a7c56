/* What the hooks of perf_freertos.h call. It includes nothing of the kernel's, so it compiles in any project. */
#include "perf_freertos.h"

#if PERF_ENABLED && !PERF_DESKTOP

#include "perf_port.h"

#define PERF_STACK_FILL 0xA5A5A5A5u
/* Bounds the work of one poll. A scan that needs more carries on in the next. */
#define PERF_STACK_WORDS_PER_REFRESH 256u

/* Weak, because heap_3.c lacks it, and so do projects without the kernel. */
#ifdef __cplusplus
extern "C"
#endif
    size_t
    xPortGetFreeHeapSize(void);
#pragma weak xPortGetFreeHeapSize

/* By task number; the handle is NULL where no task lives. Written only in the kernel's critical sections. */
static volatile struct {
    const void *handle;
    const uint32_t *stack; /* Its lowest address: stacks grow down on every core that the probe knows. */
} perf_kernel_tasks[PERF_MAX_TASKS + 1] PERF_DROP_IF_UNUSED;

/* Counts the tasks that were deleted. */
static volatile uint32_t perf_kernel_generation PERF_DROP_IF_UNUSED;

/* Owned by PERF_Poll. */
static struct {
    perf_task task;
    uint32_t generation;
    uint32_t free_words;
} perf_stack_scan;

/* Written only while the kernel's scheduler is suspended. */
static struct {
    size_t capacity;
    size_t peak;
    uint32_t failures;
} perf_kernel_heap;

/* The task last found for each hash of a handle. It spares most switches the search. */
static uint8_t perf_task_hints[16];

static perf_task perf_task_of_handle(const void *handle)
{
    uint8_t *const hint = &perf_task_hints[(uint32_t)(uintptr_t)handle * UINT32_C(0x9E3779B1) >> 28];
    perf_task task = *hint;
    if (PERF_RARELY(perf_kernel_tasks[task].handle != handle)) {
        for (task = PERF_MAX_TASKS; task != 0 && perf_kernel_tasks[task].handle != handle; task--) {
        }
        *hint = (uint8_t)task;
    }
    return task;
}

/* Returns false if `words` ran out before the scan of the present task ended. */
static bool perf_scan_stack(uint32_t *words)
{
    const perf_task task = perf_stack_scan.task;
    const uint32_t generation = perf_kernel_generation;
    const volatile uint32_t *stack = perf_kernel_tasks[task].stack;
    if (perf_kernel_tasks[task].handle == NULL) {
        return true;
    }
    uint32_t free_words = generation == perf_stack_scan.generation ? perf_stack_scan.free_words : 0;
    /* The task's first saved context ends the pattern before the stack ends. */
    for (; stack[free_words] == PERF_STACK_FILL; free_words++) {
        if (*words == 0) {
            perf_stack_scan.generation = generation;
            perf_stack_scan.free_words = free_words;
            return false;
        }
        --*words;
    }
    /* Had the task been deleted meanwhile, this would have been a scan of freed memory. */
    if (generation == perf_kernel_generation) {
        perf_task_set_stack_free(task, free_words * (uint32_t)sizeof *stack);
    }
    return true;
}

static void perf_scan_stacks(void)
{
    uint32_t words = PERF_STACK_WORDS_PER_REFRESH;
    for (; perf_stack_scan.task <= PERF_MAX_TASKS; perf_stack_scan.task++) {
        if (!perf_scan_stack(&words)) {
            perf_task_refresh_again();
            return;
        }
        perf_stack_scan.free_words = 0;
    }
    perf_stack_scan.task = 0;
}

/* With several cores, the kernel adds the core's digit to the name. */
static bool perf_is_idle_name(const char *name, const char *idle_name)
{
    for (; *idle_name != '\0'; idle_name++) {
        if (*name++ != *idle_name) {
            return false;
        }
    }
    return name[0] == '\0' || (name[0] >= '0' && name[0] <= '9' && name[1] == '\0');
}

/* A task's first field points to its saved registers, and a new task has nothing else on its stack. This may miss the
 * few words that some ports save besides. Ports with an MPU save them in the task itself, which tells nothing. */
static void perf_note_stack(perf_task task, const void *handle, const void *lowest)
{
#if PERF_CORTEX_M
    const size_t saved_words = 16;
#elif defined(__riscv) && !defined(__riscv_32e)
    const size_t saved_words = 28;
#else
    const size_t saved_words = 12;
#endif
    const uintptr_t *const saved = *(const uintptr_t *const *)handle;
    if ((uintptr_t)saved - (uintptr_t)lowest < (uintptr_t)handle - (uintptr_t)lowest) {
        perf_task_set_stack(task, lowest, saved + saved_words);
    }
}

perf_task perf_freertos_created(const void *handle, const char *name, const char *idle_name, const void *stack)
{
    const perf_task task = perf_task_create(name, idle_name != NULL && perf_is_idle_name(name, idle_name));
    if (task != 0) {
        perf_kernel_tasks[task].stack = (const uint32_t *)stack;
        perf_kernel_tasks[task].handle = handle;
        perf_note_stack(task, handle, stack);
        perf_task_set_refresh(perf_scan_stacks);
    }
    return task;
}

void perf_freertos_deleted(const void *handle)
{
    const perf_task task = perf_task_of_handle(handle);
    if (task != 0) {
        perf_kernel_tasks[task].handle = NULL;
        perf_kernel_generation = perf_kernel_generation + 1;
        perf_task_delete(task);
    }
}

void perf_freertos_switched_in(const void *handle)
{
    perf_task_switch(perf_task_of_handle(handle));
}

/* Adding up the hooks' sizes would drift: older kernels give the size asked for on allocation, and the size granted
 * on release. The allocator's own count of free bytes is exact. */
static void perf_count_heap(size_t allocated)
{
    if (xPortGetFreeHeapSize == NULL) {
        return;
    }
    const size_t free_bytes = xPortGetFreeHeapSize();
    if (perf_kernel_heap.peak == 0) {
        perf_kernel_heap.capacity = free_bytes + allocated;
    }
    const size_t used = free_bytes < perf_kernel_heap.capacity ? perf_kernel_heap.capacity - free_bytes : 0;
    if (used > perf_kernel_heap.peak) {
        perf_kernel_heap.peak = used;
    }
    perf_heap_set((uint32_t)used, (uint32_t)perf_kernel_heap.peak, perf_kernel_heap.failures);
}

void perf_freertos_allocated(const void *block, size_t size)
{
    perf_kernel_heap.failures += block == NULL;
    perf_count_heap(block == NULL ? 0 : size);
}

void perf_freertos_freed(void)
{
    perf_count_heap(0);
}

#endif
