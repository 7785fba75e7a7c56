/* Arm's CMSDK UART, polled. The MPS2 boards' linker scripts say where it is. */
#include "board.h"

typedef struct {
    uint32_t data;
    uint32_t state;
    uint32_t control;
    uint32_t interrupts;
    uint32_t divider;
} uart_registers;

enum { STATE_SEND_FULL = 1, STATE_RECEIVE_FULL = 2, CONTROL_SEND_AND_RECEIVE = 3 };

extern volatile uart_registers cmsdk_uart;

void board_init(void)
{
    cmsdk_uart.divider = board_clock_hz / BOARD_BAUD;
    cmsdk_uart.control = CONTROL_SEND_AND_RECEIVE;
}

size_t board_write(const uint8_t *bytes, size_t count)
{
    size_t sent = 0;
    while (sent < count && !(cmsdk_uart.state & STATE_SEND_FULL)) {
        cmsdk_uart.data = bytes[sent++];
    }
    return sent;
}

size_t board_read(uint8_t *bytes, size_t capacity)
{
    size_t received = 0;
    while (received < capacity && (cmsdk_uart.state & STATE_RECEIVE_FULL)) {
        bytes[received++] = (uint8_t)cmsdk_uart.data;
    }
    return received;
}
