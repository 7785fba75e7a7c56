/* The probe under the Pico SDK. Link the target perf_probe_pico. The clock counts microseconds, so each core that
 * measures calls PERF_Init(1) and PERF_Poll. Core 0 makes one of the calls below, after stdio_init_all. */
#ifndef PERF_PICO_H
#define PERF_PICO_H

#include "perf_probe.h"

struct uart_inst;

#if PERF_ENABLED

#ifdef __cplusplus
extern "C" {
#endif

/* Makes uart0 or uart1, which must be set up already, the writer and the reader. If stdio's default UART is the same,
 * printf goes through PERF_Text from now on, and getchar no longer reads that UART. */
void PERF_UsePicoUart(struct uart_inst *uart);

/* The same for stdio's USB port. It exists only with pico_enable_stdio_usb. */
void PERF_UsePicoUsb(void);

#ifdef __cplusplus
}
#endif

#else
#define PERF_UsePicoUart(uart) PERF_IGNORE(uart)
#define PERF_UsePicoUsb() ((void)0)
#endif

#endif
