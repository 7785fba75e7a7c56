/* The timer and the UART are used through their registers, so they need nothing of the SDK. */
#include "perf_pico.h"

#if PERF_ENABLED

#if defined(LIB_PICO_STDIO_UART) || defined(LIB_PICO_STDIO_USB)
#include "pico/stdio/driver.h"
#endif
#ifdef LIB_PICO_STDIO_UART
#include "pico/stdio_uart.h"
#endif
#ifdef LIB_PICO_STDIO_USB
#include "pico/stdio_usb.h"
#include "tusb.h"
#endif

#if defined(PICO_RP2350) && PICO_RP2350
#define PERF_PICO_TIMERAWL 0x400B0028u
#else
#define PERF_PICO_TIMERAWL 0x40054028u
#endif

/* The words of a PL011, and the bits of its flag register. */
enum { PERF_UART_DATA = 0, PERF_UART_FLAGS = 6, PERF_UART_RX_EMPTY = 0x10, PERF_UART_TX_FULL = 0x20 };

static volatile uint32_t *perf_uart;

uint32_t perf_pico_clock(void);

uint32_t perf_pico_clock(void)
{
    return *(volatile uint32_t *)PERF_PICO_TIMERAWL;
}

#if defined(LIB_PICO_STDIO_UART) || defined(LIB_PICO_STDIO_USB)
static void perf_print(const char *text, int length)
{
    (void)PERF_Text(text, (size_t)length);
}

/* Text that went straight to the port would land inside frames. */
static void perf_replace_stdio(stdio_driver_t *port)
{
    static stdio_driver_t queue = {.out_chars = perf_print};
    stdio_flush();
    stdio_set_driver_enabled(port, false);
    stdio_set_driver_enabled(&queue, true);
}
#endif

static size_t perf_write_uart(const uint8_t *bytes, size_t count)
{
    size_t sent = 0;
    while (sent < count && (perf_uart[PERF_UART_FLAGS] & PERF_UART_TX_FULL) == 0) {
        perf_uart[PERF_UART_DATA] = bytes[sent++];
    }
    return sent;
}

static size_t perf_read_uart(uint8_t *bytes, size_t capacity)
{
    size_t received = 0;
    while (received < capacity && (perf_uart[PERF_UART_FLAGS] & PERF_UART_RX_EMPTY) == 0) {
        bytes[received++] = (uint8_t)perf_uart[PERF_UART_DATA];
    }
    return received;
}

void PERF_UsePicoUart(struct uart_inst *uart)
{
    perf_uart = (volatile uint32_t *)(void *)uart;
#if defined(LIB_PICO_STDIO_UART) && defined(uart_default)
    if (uart == uart_default) {
        perf_replace_stdio(&stdio_uart);
    }
#endif
    PERF_SetWriter(perf_write_uart);
    PERF_SetReader(perf_read_uart);
}

#ifdef LIB_PICO_STDIO_USB
/* stdio's driver holds the lock that keeps its interrupt out of TinyUSB. It waits only for bytes that do not fit. */
static size_t perf_write_usb(const uint8_t *bytes, size_t count)
{
    const size_t room = stdio_usb_connected() ? tud_cdc_write_available() : 0;
    const size_t taken = count < room ? count : room;
    if (taken != 0) {
        stdio_usb.out_chars((const char *)bytes, (int)taken);
    }
    return taken;
}

static size_t perf_read_usb(uint8_t *bytes, size_t capacity)
{
    const int received = stdio_usb.in_chars((char *)bytes, (int)capacity);
    return received > 0 ? (size_t)received : 0;
}

void PERF_UsePicoUsb(void)
{
    perf_replace_stdio(&stdio_usb);
    PERF_SetWriter(perf_write_usb);
    PERF_SetReader(perf_read_usb);
}
#endif

#endif
