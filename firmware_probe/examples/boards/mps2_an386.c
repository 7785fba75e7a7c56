/* Arm's MPS2 with the AN386 image: a Cortex-M4. Its UART is in cmsdk_uart.c. */
#include "board.h"

const char board_name[] = "mps2-an386 (Cortex-M4)";
const uint32_t board_clock_hz = 25000000;
