/* The UART and the USB Serial/JTAG port as links. The console is sent through the same driver, whose lock keeps its
 * text out of the frames. */
#include "perf_esp.h"

#if PERF_ENABLED

#include "driver/uart.h"
#include "soc/soc_caps.h"
#if SOC_USB_SERIAL_JTAG_SUPPORTED
#include "driver/usb_serial_jtag.h"
#endif

#ifdef CONFIG_VFS_SUPPORT_IO
#include "driver/uart_vfs.h"
#endif
#if defined(CONFIG_VFS_SUPPORT_IO) && defined(CONFIG_ESP_CONSOLE_USB_SERIAL_JTAG_ENABLED)
#include "driver/usb_serial_jtag_vfs.h"
#endif

static uart_port_t perf_uart = UART_NUM_MAX;

static size_t perf_write_uart(const uint8_t *bytes, size_t count)
{
    const int sent = uart_write_bytes(perf_uart, bytes, count);
    return sent > 0 ? (size_t)sent : 0;
}

static size_t perf_read_uart(uint8_t *bytes, size_t capacity)
{
    const int received = uart_read_bytes(perf_uart, bytes, (uint32_t)capacity, 0);
    return received > 0 ? (size_t)received : 0;
}

int PERF_BeginEspUart(int uart)
{
    const int receive_bytes = 256; /* The driver asks for more than the FIFO's 128. */
    if (uart < 0 || uart >= SOC_UART_HP_NUM || perf_uart != UART_NUM_MAX) {
        return -1;
    }
    const bool shared = uart_is_driver_installed((uart_port_t)uart);
    /* Without a transmit buffer a write blocks. With one that is full, it would spin. */
    if (!shared && uart_driver_install((uart_port_t)uart, receive_bytes, 0, 0, NULL, 0) != ESP_OK) {
        return -1;
    }
    perf_uart = (uart_port_t)uart;
#ifdef CONFIG_VFS_SUPPORT_IO
    uart_vfs_dev_use_driver(uart);
#endif
    return PERF_BeginEsp(perf_write_uart, shared ? NULL : perf_read_uart);
}

#if SOC_USB_SERIAL_JTAG_SUPPORTED
/* The driver takes all of the bytes or none, so they must fit into its buffer, which has 256 bytes by default. */
static size_t perf_write_usb(const uint8_t *bytes, size_t count)
{
    size_t length = count < 255 ? count : 255;
    size_t frames = length;
    while (frames != 0 && bytes[frames - 1] != 0) {
        frames--;
    }
    length = frames != 0 ? frames : length;
    const int sent = usb_serial_jtag_write_bytes(bytes, length, 0);
    return sent > 0 ? (size_t)sent : 0;
}

static size_t perf_read_usb(uint8_t *bytes, size_t capacity)
{
    const int received = usb_serial_jtag_read_bytes(bytes, (uint32_t)capacity, 0);
    return received > 0 ? (size_t)received : 0;
}

int PERF_BeginEspUsb(void)
{
    usb_serial_jtag_driver_config_t config = {.tx_buffer_size = 2048, .rx_buffer_size = 256};
    const bool shared = usb_serial_jtag_is_driver_installed();
    if (!shared && usb_serial_jtag_driver_install(&config) != ESP_OK) {
        return -1;
    }
#if defined(CONFIG_VFS_SUPPORT_IO) && defined(CONFIG_ESP_CONSOLE_USB_SERIAL_JTAG_ENABLED)
    usb_serial_jtag_vfs_use_driver();
#endif
    return PERF_BeginEsp(perf_write_usb, shared ? NULL : perf_read_usb);
}
#endif

#endif
