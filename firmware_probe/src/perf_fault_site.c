#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_fault_site.h"

#if PERF_CORTEX_M && PERF_GNU

#define PERF_SYSTEM(offset) (*(volatile uint32_t *)(0xE000ED00u + (offset)))
#define PERF_VTOR PERF_SYSTEM(0x08)
#define PERF_CCR PERF_SYSTEM(0x14)
#define PERF_CFSR PERF_SYSTEM(0x28)
#define PERF_HFSR PERF_SYSTEM(0x2C)
#define PERF_MMFAR PERF_SYSTEM(0x34)
#define PERF_BFAR PERF_SYSTEM(0x38)
#define PERF_DCCMVAC PERF_SYSTEM(0x268)

enum {
    PERF_FRAME_LR = 5,
    PERF_FRAME_PC = 6,
    PERF_FRAME_XPSR = 7,
    PERF_FRAME_WORDS = 8,
    PERF_WORDS_SEARCHED = 128,
    PERF_RETURNS_TO_THREAD = 8,
    PERF_RETURNS_BY_PSP = 4,
    PERF_MMFAR_VALID = 1 << 7,
    PERF_BFAR_VALID = 1 << 15,
    PERF_INVALID_STATE = 1 << 17,
    PERF_STACKING_FAILED = 1 << 4 | 1 << 12 | 1 << 20,
    PERF_DATA_CACHE_ON = 1 << 16,
    PERF_CACHE_LINE = 32
};

/* Small negative numbers are common on a stack, so this takes only the values that the architecture uses. */
static bool perf_is_exception_return(uintptr_t value)
{
    const uintptr_t without_options = value | 0x50;
    const uintptr_t low = without_options & 0xE;
#if __ARM_ARCH >= 8
    return (without_options | 0xF) == UINT32_MAX && (low == 0 || low == 8 || low == 12);
#else
    return (value | 0x1E) == UINT32_MAX && (low == 0 || low == 8 || low == 12);
#endif
}

/* Whether these words can be the registers that the CPU saved for that return. */
static bool perf_is_frame(const uint32_t *frame, uintptr_t exception_return, uint32_t status)
{
    const uint32_t xpsr = frame[PERF_FRAME_XPSR];
    return frame[PERF_FRAME_PC] % 2 == 0 &&
           ((xpsr >> 24 & 1) != 0 || (status & PERF_INVALID_STATE) != 0 || PERF_CORTEX_M_BASELINE) &&
           ((xpsr & 0x1FF) == 0) == ((exception_return & PERF_RETURNS_TO_THREAD) != 0);
}

/* A handler written in C saves its LR first, so on the main stack the CPU's frame lies just above that word. If the
 * handler calls PERF_Crash itself, the word is known. Otherwise the first that fits is taken. */
static const uint32_t *perf_find_frame(uintptr_t return_address, uint32_t status)
{
    const uint32_t *process_stack;
    const uint32_t *word;
    __asm__ volatile("mrs %0, psp\n mov %1, sp" : "=r"(process_stack), "=r"(word));
    const bool known = perf_is_exception_return(return_address);
    if (known && (return_address & PERF_RETURNS_BY_PSP) != 0) {
        return process_stack;
    }
    /* Reading past the top of the main stack could fault again. */
    const uint32_t *volatile const vectors = (const uint32_t *)PERF_VTOR;
    const uint32_t top = vectors[0];
    for (unsigned count = 0; count < PERF_WORDS_SEARCHED && (uintptr_t)word != top; count++, word++) {
        if (known ? *word != return_address : !perf_is_exception_return(*word)) {
            continue;
        }
        const bool by_process = (*word & PERF_RETURNS_BY_PSP) != 0;
        /* A process stack that was never set points nowhere. */
        const bool readable = by_process ? (uintptr_t)process_stack >> 24 != 0 && (uintptr_t)process_stack >> 29 != 7
                                         : top - (uintptr_t)(word + 1) >= 4 * PERF_FRAME_WORDS;
        if (readable && perf_is_frame(by_process ? process_stack : word + 1, *word, status)) {
            return by_process ? process_stack : word + 1;
        }
    }
    return NULL;
}

void perf_read_fault_site(uint32_t *site, uintptr_t return_address)
{
    site[PERF_SITE_CPU] = PERF_CRASH_ON_CORTEX_M;
    site[PERF_SITE_EXCEPTION] = perf_active_exception();
    if (site[PERF_SITE_EXCEPTION] == 0) {
        return;
    }
    uint32_t status = 0;
#if !PERF_CORTEX_M_BASELINE
    status = PERF_CFSR;
    site[PERF_SITE_FAULT_STATUS] = status;
    site[PERF_SITE_HARD_FAULT_STATUS] = PERF_HFSR;
    if ((status & (PERF_MMFAR_VALID | PERF_BFAR_VALID)) != 0) {
        site[PERF_SITE_KNOWN] = PERF_CRASH_HAS_DATA_ADDRESS;
        site[PERF_SITE_DATA_ADDRESS] = (status & PERF_MMFAR_VALID) != 0 ? PERF_MMFAR : PERF_BFAR;
    }
#endif
    const uint32_t *const frame = (status & PERF_STACKING_FAILED) == 0 ? perf_find_frame(return_address, status) : NULL;
    if (frame != NULL) {
        site[PERF_SITE_KNOWN] |= PERF_CRASH_HAS_PC | PERF_CRASH_HAS_RETURN_ADDRESS;
        site[PERF_SITE_PC] = frame[PERF_FRAME_PC];
        site[PERF_SITE_RETURN_ADDRESS] = frame[PERF_FRAME_LR];
    }
}

void perf_write_back(const void *memory, size_t size)
{
    __asm__ volatile("dsb" ::: "memory");
    if (!PERF_CORTEX_M_BASELINE && (PERF_CCR & PERF_DATA_CACHE_ON) != 0) {
        for (size_t offset = 0; offset < size + PERF_CACHE_LINE; offset += PERF_CACHE_LINE) {
            PERF_DCCMVAC = (uint32_t)((uintptr_t)memory + offset) & ~(PERF_CACHE_LINE - 1u);
        }
        __asm__ volatile("dsb" ::: "memory");
    }
}

#else

void perf_read_fault_site(uint32_t *site, uintptr_t return_address)
{
    site[PERF_SITE_CPU] = PERF_CRASH_ON_OTHER;
#if defined(__riscv) && defined(PERF_RISCV_STATUS_CSR) && PERF_RISCV_STATUS_CSR == 0x300
    /* No register says that a trap is being handled. But firmware does not run on after a fault, as it does after an
     * interrupt or an ecall. A cause of 0 is also the value after a reset. */
    const uintptr_t last_fault = 7;
    uintptr_t cause;
    uintptr_t pc;
    uintptr_t address;
    __asm__ volatile(".insn i 0x73, 2, %0, x0, 0x342\n .insn i 0x73, 2, %1, x0, 0x341\n .insn i 0x73, 2, %2, x0, 0x343"
                     : "=r"(cause), "=r"(pc), "=r"(address));
    site[PERF_SITE_CPU] = PERF_CRASH_ON_RISCV;
    if (cause - 1 < last_fault) {
        site[PERF_SITE_EXCEPTION] = (uint32_t)cause + 1;
        site[PERF_SITE_KNOWN] = PERF_CRASH_HAS_PC | (cause >= 4 ? PERF_CRASH_HAS_DATA_ADDRESS : 0);
        site[PERF_SITE_PC] = (uint32_t)pc;
        site[PERF_SITE_DATA_ADDRESS] = (uint32_t)address;
    }
#endif
    (void)return_address;
}

void perf_write_back(const void *memory, size_t size)
{
    (void)memory;
    (void)size;
    PERF_COMPILER_BARRIER();
}

#endif
#endif
