/* What PERF_DEFINE_SAMPLER expands to. Included by perf_probe.h; nothing here is for direct use. */
#ifndef PERF_SAMPLER_H
#define PERF_SAMPLER_H

#if PERF_ENABLED && PERF_GNU && !PERF_DESKTOP && (PERF_CORTEX_M || defined(__riscv))
#define PERF_HAS_SAMPLER 1
#else
#define PERF_HAS_SAMPLER 0
#endif

#ifdef __cplusplus
#define PERF_C_LINKAGE extern "C"
extern "C" {
#else
#define PERF_C_LINKAGE extern
#endif

/* The code that a sample interrupted. */
typedef struct {
    uintptr_t pc;
    uintptr_t link;
    uintptr_t frame_pointer;
    const uintptr_t *stack;
    const uintptr_t *stack_top; /* Null if it is unknown. */
    unsigned exception;         /* 0 outside handlers. */
    bool inside_probe;          /* The probe may be amid masked work. */
} perf_interrupted;

/* Takes a sample on a CPU that has no PERF_DEFINE_SAMPLER, such as the demo's simulated one. */
void perf_sample(const perf_interrupted *code);
uint32_t perf_sampler_random(void);

typedef struct {
    const void *lowest;
    const void *top;
} perf_stack_bounds;

#if PERF_HAS_SAMPLER
/* By task number, less 1. Only PERF_DEFINE_SAMPLER defines it, so without a sampler it takes no memory. */
extern perf_stack_bounds perf_task_stacks[PERF_MAX_TASKS] __attribute__((weak));

/* `saved` is what the handler has pushed. */
void perf_sampler_interrupt(const uintptr_t *saved, void (*next)(uint32_t random));
#endif

#ifdef __cplusplus
}
#endif

#if PERF_HAS_SAMPLER

#if PERF_CORTEX_M
#define PERF_SAMPLER_CODE "push {r7, lr}\n mov r0, sp\n bl %c0\n pop {r7, pc}"
#else

#if __riscv_xlen == 64
#define PERF_RISCV_WORD "d"
#else
#define PERF_RISCV_WORD "w"
#endif

/* The registers that a call may change, and the frame pointer. */
#ifdef __riscv_32e
#define PERF_RISCV_SAVED "ra,s0,t0,t1,t2,a0,a1,a2,a3,a4,a5"
#define PERF_RISCV_SAVED_WORDS 12
#else
#define PERF_RISCV_SAVED "ra,s0,t0,t1,t2,a0,a1,a2,a3,a4,a5,a6,a7,t3,t4,t5,t6"
#define PERF_RISCV_SAVED_WORDS 20
#endif
#define PERF_RISCV_FRAME PERF_QUOTE((PERF_RISCV_SAVED_WORDS * __riscv_xlen / 8))

#define PERF_RISCV_MOVE_SAVED(load_or_store)                                                                           \
    ".set .Lperf_slot, 0\n .irp name," PERF_RISCV_SAVED "\n " load_or_store PERF_RISCV_WORD                            \
    " \\name, .Lperf_slot(sp)\n .set .Lperf_slot, .Lperf_slot + " PERF_QUOTE(__riscv_xlen) " / 8\n .endr\n"

/* clang-format off */
#define PERF_SAMPLER_CODE                                                                                              \
    "addi sp, sp, -" PERF_RISCV_FRAME "\n"                                                                             \
    PERF_RISCV_MOVE_SAVED("s")                                                                                         \
    "mv a0, sp\n call %0\n"                                                                                            \
    PERF_RISCV_MOVE_SAVED("l")                                                                                         \
    "addi sp, sp, " PERF_RISCV_FRAME "\n mret"
/* clang-format on */

#endif

#define PERF_DEFINE_SAMPLER(handler, next)                                                                             \
    __attribute__((weak)) perf_stack_bounds perf_task_stacks[PERF_MAX_TASKS];                                          \
    __attribute__((used)) static void PERF_JOIN(perf_sample_in_, handler)(const uintptr_t *perf_saved)                 \
    {                                                                                                                  \
        perf_sampler_interrupt(perf_saved, next);                                                                      \
    }                                                                                                                  \
    PERF_C_LINKAGE void handler(void);                                                                                 \
    __attribute__((naked, used, aligned(4), no_instrument_function)) void handler(void)                                \
    {                                                                                                                  \
        __asm__ volatile(PERF_SAMPLER_CODE : : "i"(PERF_JOIN(perf_sample_in_, handler)));                              \
    }

#else

#if PERF_GNU && defined(__riscv) && !PERF_DESKTOP
#define PERF_HANDLER __attribute__((interrupt("machine"), aligned(4)))
#else
#define PERF_HANDLER
#endif

/* The firmware still starts its timer, so the handler must still acknowledge it. */
#define PERF_DEFINE_SAMPLER(handler, next)                                                                             \
    PERF_C_LINKAGE PERF_HANDLER void handler(void);                                                                    \
    PERF_HANDLER void handler(void)                                                                                    \
    {                                                                                                                  \
        next(UINT32_MAX / 2);                                                                                          \
    }

#endif

#endif
