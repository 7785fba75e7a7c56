/* Arm's MPS2 with the AN521 image: two Cortex-M33 cores, in the Secure state. Its UART is in cmsdk_uart.c. */
#include "board.h"
#include "cortex_m.h"
#include "mps2_an521_settings.h"

#define SECOND_CORE_VECTORS REGISTER(0x50021114)
#define CORES_HELD REGISTER(0x50021118)

const char board_name[] = "mps2-an521 (two Cortex-M33)";
const uint32_t board_clock_hz = 20000000;

unsigned board_core(void)
{
    return PERF_CORE_ID();
}

void board_start_second_core(void (*entry)(void))
{
    static uint64_t stack[512];
    static vector_table second_vectors __attribute__((aligned(512)));

    second_vectors = vectors;
    second_vectors.stack_top = stack + sizeof stack / sizeof *stack;
    second_vectors.handlers[0] = entry;
    __asm__ volatile("dsb" ::: "memory");
    SECOND_CORE_VECTORS = (uint32_t)&second_vectors;
    CORES_HELD = 0;
}
