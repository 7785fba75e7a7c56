/* The Netduino Plus 2, an STM32F405, with USART1 polled. QEMU models neither its clock tree nor its pins, so nothing
 * here sets them up. */
#include "board.h"
#include "cortex_m.h"

#define USART_STATUS REGISTER(0x40011000)
#define USART_DATA REGISTER(0x40011004)
#define USART_DIVIDER REGISTER(0x40011008)
#define USART_CONTROL REGISTER(0x4001100C)

enum { STATUS_RECEIVED = 1 << 5, STATUS_SEND_EMPTY = 1 << 7 };
enum { CONTROL_RECEIVE = 1 << 2, CONTROL_SEND = 1 << 3, CONTROL_ENABLE = 1 << 13 };

const char board_name[] = "netduinoplus2 (STM32F405)";
const uint32_t board_clock_hz = 168000000;

void board_init(void)
{
    USART_DIVIDER = board_clock_hz / 2 / BOARD_BAUD;
    USART_CONTROL = CONTROL_ENABLE | CONTROL_SEND | CONTROL_RECEIVE;
}

size_t board_write(const uint8_t *bytes, size_t count)
{
    size_t sent = 0;
    while (sent < count && (USART_STATUS & STATUS_SEND_EMPTY)) {
        USART_DATA = bytes[sent++];
    }
    return sent;
}

size_t board_read(uint8_t *bytes, size_t capacity)
{
    size_t received = 0;
    while (received < capacity && (USART_STATUS & STATUS_RECEIVED)) {
        bytes[received++] = (uint8_t)USART_DATA;
    }
    return received;
}
