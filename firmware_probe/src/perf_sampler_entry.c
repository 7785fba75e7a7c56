/* From the sampler's interrupt to the code that it interrupted, on Cortex-M and RISC-V: the registers, and the bounds
 * of the stack. */
#include "perf_probe.h"

#if PERF_HAS_SAMPLER

#include "perf_state.h"

/* A stack pointer further below a main stack's top belongs to another stack. */
#define PERF_LARGEST_MAIN_STACK UINT32_C(0x10000)

PERF_INLINE const uintptr_t *perf_top_if_near(uintptr_t top, const uintptr_t *stack)
{
    return top - (uintptr_t)stack <= PERF_LARGEST_MAIN_STACK ? (const uintptr_t *)(top - top % sizeof top) : NULL;
}

/* Its number less 1. It is PERF_MAX_TASKS or more for the main loop. */
PERF_INLINE uint32_t perf_sampled_task(void)
{
    const perf_stack *const spans = perf_thread_stack(&perf_this_core()->processor);
    return (perf_place(spans, spans->last) >> PERF_OFFSET_BITS) - PERF_MAX_COUNTERS - 1;
}

PERF_INLINE const uintptr_t *perf_task_stack_top(uint32_t task, const uintptr_t *stack)
{
    if (task >= PERF_MAX_TASKS) {
        return NULL;
    }
    const uintptr_t top = (uintptr_t)perf_task_stacks[task].top / sizeof(uintptr_t) * sizeof(uintptr_t);
    const bool inside = (uintptr_t)stack >= (uintptr_t)perf_task_stacks[task].lowest && (uintptr_t)stack <= top;
    return inside ? (const uintptr_t *)top : NULL;
}

#if PERF_CORTEX_M

enum {
    PERF_RETURN_SECURE_HANDLER = 1,
    PERF_RETURN_PROCESS_STACK = 4,
    PERF_RETURN_NO_FPU_STATE = 16,
    PERF_RETURN_NO_CALLEE_STATE = 32,
    PERF_RETURN_SECURE_STACK = 64
};

enum { PERF_STACKED_LR = 5, PERF_STACKED_PC, PERF_STACKED_STATUS, PERF_STACKED_WORDS };
enum { PERF_STACKED_FPU_WORDS = 18, PERF_STACKED_CALLEE_WORDS = 10, PERF_STATUS_PADDED_BIT = 9 };

/* The first word of the vector table. On a core without VTOR, that register reads as 0, where the table then is. */
PERF_INLINE uintptr_t perf_initial_stack_pointer(void)
{
    const volatile uint32_t *table = (const volatile uint32_t *)*(const volatile uint32_t *)0xE000ED08u;
    PERF_KEEP(table);
    return *table;
}

/* `saved` has r7 and EXC_RETURN. */
PERF_INLINE void perf_find_interrupted(const uintptr_t *saved, perf_interrupted *code)
{
    const uint32_t form = saved[1];
    const uintptr_t *frame = saved + 2;
    if ((form & PERF_RETURN_PROCESS_STACK) != 0) {
        __asm__ volatile("mrs %0, psp" : "=r"(frame));
    }
    code->frame_pointer = saved[0];
    code->inside_probe = false;
#ifdef PERF_BASEPRI
    uint32_t priority;
    PERF_GET_BASEPRI(priority);
    code->inside_probe = priority != 0;
#endif
#if __ARM_ARCH >= 8
    if (((form & PERF_RETURN_SECURE_STACK) != 0) != ((form & PERF_RETURN_SECURE_HANDLER) != 0)) {
        /* The code of the other security state is out of reach. Its time is counted at address 0. */
        code->pc = code->link = code->frame_pointer = 0;
        code->exception = 0;
        code->stack = saved;
        code->stack_top = NULL;
        return;
    }
    frame += (form & PERF_RETURN_NO_CALLEE_STATE) == 0 ? PERF_STACKED_CALLEE_WORDS : 0;
#endif
    const uint32_t status = frame[PERF_STACKED_STATUS];
    code->pc = frame[PERF_STACKED_PC];
    code->link = frame[PERF_STACKED_LR];
    code->exception = status & 0x1FFu;
    code->stack = frame + PERF_STACKED_WORDS + (status >> PERF_STATUS_PADDED_BIT & 1) +
                  ((form & PERF_RETURN_NO_FPU_STATE) == 0 ? PERF_STACKED_FPU_WORDS : 0);
    code->stack_top = (form & PERF_RETURN_PROCESS_STACK) != 0
                          ? perf_task_stack_top(perf_sampled_task(), code->stack)
                          : perf_top_if_near(perf_initial_stack_pointer(), code->stack);
}

#else

#ifdef PERF_STACK_TOP
extern const char perf_given_top[] __asm__(PERF_QUOTE(PERF_STACK_TOP));
#define PERF_STACK_TOPS perf_given_top
#else
/* The names that the usual linker scripts give it. */
extern const char perf_picolibc_top[] __asm__("__stack") __attribute__((weak));
extern const char perf_pico_top[] __asm__("__StackTop") __attribute__((weak));
extern const char perf_sifive_top[] __asm__("_sp") __attribute__((weak));
extern const char perf_wch_top[] __asm__("_eusrstack") __attribute__((weak));
extern const char perf_plain_top[] __asm__("stack_top") __attribute__((weak));
extern const char perf_reserved_top[] __asm__("__stack_top") __attribute__((weak));
#define PERF_STACK_TOPS                                                                                                \
    perf_picolibc_top, perf_pico_top, perf_sifive_top, perf_wch_top, perf_plain_top, perf_reserved_top
#endif

/* `saved` starts with ra and s0. */
PERF_INLINE void perf_find_interrupted(const uintptr_t *saved, perf_interrupted *code)
{
    /* As data, because code far from address 0 may not reach a symbol that is missing. */
    static const char *const volatile tops[] = {PERF_STACK_TOPS};
    const uint32_t task = perf_sampled_task();
    __asm__ volatile(".insn i 0x73, 2, %0, x0, 0x341" : "=r"(code->pc)); /* mepc */
    code->link = saved[0];
    code->frame_pointer = saved[1];
    code->exception = 0;
    code->inside_probe = false;
    code->stack = saved + PERF_RISCV_SAVED_WORDS;
    code->stack_top = perf_task_stack_top(task, code->stack);
    for (size_t index = 0; task >= PERF_MAX_TASKS && code->stack_top == NULL && index < sizeof tops / sizeof *tops;
         index++) {
        code->stack_top = perf_top_if_near((uintptr_t)tops[index], code->stack);
    }
}

#endif

/* The timer is acknowledged first, so that the write has reached it before the handler returns. */
void perf_sampler_interrupt(const uintptr_t *saved, void (*next)(uint32_t random))
{
    perf_interrupted code;
    perf_find_interrupted(saved, &code);
    next(perf_sampler_random());
    perf_sample(&code);
}

#endif
