/* The first micro:bit, an nRF51822 with a Cortex-M0, with its UART polled. QEMU gives it a SysTick that the real chip
 * lacks, and needs neither pins nor a baud rate. */
#include "board.h"
#include "cortex_m.h"

#include <stdbool.h>

#define UART_START_RECEIVING REGISTER(0x40002000)
#define UART_START_SENDING REGISTER(0x40002008)
#define UART_RECEIVED_EVENT REGISTER(0x40002108)
#define UART_SENT_EVENT REGISTER(0x4000211C)
#define UART_ENABLE REGISTER(0x40002500)
#define UART_RECEIVE_DATA REGISTER(0x40002518)
#define UART_SEND_DATA REGISTER(0x4000251C)
#define UART_ENABLED 4u

const char board_name[] = "microbit (Cortex-M0)";
const uint32_t board_clock_hz = 16000000;

void board_init(void)
{
    UART_ENABLE = UART_ENABLED;
    UART_START_SENDING = 1;
    UART_START_RECEIVING = 1;
}

size_t board_write(const uint8_t *bytes, size_t count)
{
    /* This UART has no "empty" flag, only an event after each byte. */
    static bool used;
    size_t sent = 0;
    while (sent < count && (!used || UART_SENT_EVENT)) {
        used = true;
        UART_SENT_EVENT = 0;
        UART_SEND_DATA = bytes[sent++];
    }
    return sent;
}

size_t board_read(uint8_t *bytes, size_t capacity)
{
    size_t received = 0;
    while (received < capacity && UART_RECEIVED_EVENT) {
        UART_RECEIVED_EVENT = 0;
        bytes[received++] = (uint8_t)UART_RECEIVE_DATA;
    }
    return received;
}
