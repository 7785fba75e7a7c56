/* All that differs between compilers. GCC and Clang are tested. Keil's Arm Compiler 6 is a Clang and takes that
 * branch, but is UNTRIED, as are the branches for Keil's Arm Compiler 5 and for IAR. */
#ifndef PERF_COMPILER_H
#define PERF_COMPILER_H

#include <stdint.h>

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' || defined(__ICCARM__) || defined(__CC_ARM)
#define PERF_CORTEX_M 1
#else
#define PERF_CORTEX_M 0
#endif

#if defined(__ARM_ARCH_6M__) || defined(__ARM_ARCH_8M_BASE__) || defined(__TARGET_ARCH_6S_M) ||                        \
    (defined(__ICCARM__) && __ARM_ARCH_ISA_THUMB == 1)
#define PERF_CORTEX_M_BASELINE 1
#else
#define PERF_CORTEX_M_BASELINE 0
#endif

#if defined(__ICCARM__) /* IAR: untried */

#include <intrinsics.h>
#define PERF_INLINE static inline
#define PERF_OUT_OF_LINE _Pragma("inline = never")
#define PERF_RARELY(condition) (condition)
#define PERF_SIGNATURE __PRETTY_FUNCTION__
#define PERF_COMPILER_BARRIER() __asm volatile("" ::: "memory")
#define PERF_MEMORY_BARRIER() __DMB()
#define PERF_INSTRUCTION_BARRIER() __ISB()
#define PERF_GET_PRIMASK(out) ((out) = __get_PRIMASK())
#define PERF_SET_PRIMASK(value) __set_PRIMASK(value)
#define PERF_DISABLE_INTERRUPTS() __disable_interrupt()
#define PERF_GET_BASEPRI(out) ((out) = __get_BASEPRI())
#define PERF_SET_BASEPRI(value) __set_BASEPRI(value)
#define PERF_RAISE_BASEPRI(value) __asm volatile("msr basepri_max, %0" ::"r"(value) : "memory")

#elif defined(__CC_ARM) /* Keil's Arm Compiler 5: untried */

#define PERF_INLINE static __forceinline
#define PERF_OUT_OF_LINE __attribute__((noinline))
#define PERF_RARELY(condition) __builtin_expect(!!(condition), 0)
#define PERF_SIGNATURE __PRETTY_FUNCTION__
#define PERF_COMPILER_BARRIER() __memory_changed()
#define PERF_MEMORY_BARRIER() __dmb(0xF)
#define PERF_INSTRUCTION_BARRIER() __isb(0xF)
#define PERF_WITH_REGISTER(name, statement)                                                                            \
    do {                                                                                                               \
        register uint32_t perf_register __asm(name);                                                                   \
        __memory_changed();                                                                                            \
        statement;                                                                                                     \
        __memory_changed();                                                                                            \
    } while (0)
#define PERF_GET_PRIMASK(out) PERF_WITH_REGISTER("primask", (out) = perf_register)
#define PERF_SET_PRIMASK(value) PERF_WITH_REGISTER("primask", perf_register = (value))
#define PERF_DISABLE_INTERRUPTS() PERF_WITH_REGISTER("primask", perf_register = 1)
#define PERF_GET_BASEPRI(out) PERF_WITH_REGISTER("basepri", (out) = perf_register)
#define PERF_SET_BASEPRI(value) PERF_WITH_REGISTER("basepri", perf_register = (value))
#define PERF_RAISE_BASEPRI(value) PERF_WITH_REGISTER("basepri_max", perf_register = (value))

#elif defined(__GNUC__) || defined(__clang__)

#define PERF_GNU 1
/* Without optimisation, Clang gives each inlined copy its own variables, which can overflow a task's stack. */
#if defined(__clang__) && !defined(__OPTIMIZE__)
#define PERF_INLINE static inline __attribute__((unused))
#else
#define PERF_INLINE static inline __attribute__((always_inline, unused))
#endif
#define PERF_OUT_OF_LINE __attribute__((noinline))
#define PERF_RARELY(condition) __builtin_expect(!!(condition), 0)
#define PERF_SIGNATURE __PRETTY_FUNCTION__
#define PERF_COMPILER_BARRIER() __asm__ volatile("" ::: "memory")
#if PERF_CORTEX_M
#define PERF_MEMORY_BARRIER() __asm__ volatile("dmb" ::: "memory")
#elif defined(__AVR__)
#define PERF_MEMORY_BARRIER() PERF_COMPILER_BARRIER()
#else
#define PERF_MEMORY_BARRIER() __sync_synchronize()
#endif
#define PERF_INSTRUCTION_BARRIER() __asm__ volatile("isb" ::: "memory")
#define PERF_GET_PRIMASK(out) __asm__ volatile("mrs %0, primask" : "=r"(out))
#define PERF_SET_PRIMASK(value) __asm__ volatile("msr primask, %0" ::"r"(value) : "memory")
#define PERF_DISABLE_INTERRUPTS() __asm__ volatile("cpsid i" ::: "memory")
#define PERF_GET_BASEPRI(out) __asm__ volatile("mrs %0, basepri" : "=r"(out))
#define PERF_SET_BASEPRI(value) __asm__ volatile("msr basepri, %0" ::"r"(value) : "memory")
#define PERF_RAISE_BASEPRI(value) __asm__ volatile("msr basepri_max, %0" ::"r"(value) : "memory")

#else
#error "The probe does not know this compiler. Add a branch to perf_compiler.h."
#endif

#ifndef PERF_GNU
#define PERF_GNU 0
#endif

/* For a zeroed volatile variable. Arduino's link-time optimisation on an AVR keeps an unused one, unless it has a
 * section of its own. */
#if PERF_GNU && defined(__AVR__)
#define PERF_DROP_IF_UNUSED __attribute__((section(".bss.perf_tasks")))
#else
#define PERF_DROP_IF_UNUSED
#endif

/* On the largest AVRs a pointer cannot hold one. */
#if PERF_GNU && !defined(__AVR_3_BYTE_PC__)
#define PERF_RETURN_ADDRESS() ((uintptr_t)__builtin_return_address(0))
#else
#define PERF_RETURN_ADDRESS() ((uintptr_t)0)
#endif

/* The number of the exception that is being handled. It is 0 in a thread, and where it cannot be read. */
PERF_INLINE uint32_t perf_active_exception(void)
{
    uint32_t exception = 0;
#if PERF_GNU && PERF_CORTEX_M
    __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
#endif
    return exception;
}

#endif
