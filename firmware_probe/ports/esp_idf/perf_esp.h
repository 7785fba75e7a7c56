/* The probe under ESP-IDF. Make one of these calls, once, from app_main. It starts the probe on every core, with a task
 * there that polls, so the firmware calls neither PERF_Init nor PERF_Poll. They return 0, or -1 if a driver or a task
 * could not be started, or on a second call. */
#ifndef PERF_ESP_H
#define PERF_ESP_H

#include "perf_probe.h"

#if PERF_ENABLED

#ifdef __cplusplus
extern "C" {
#endif

/* The console's UART, or another whose pins and baud rate are set. printf and ESP_LOG keep working on it. If the
 * firmware has installed the UART's driver, the input stays the firmware's, and the window cannot send commands. */
int PERF_BeginEspUart(int uart);

/* The same for the USB Serial/JTAG port, on the chips that have one. */
int PERF_BeginEspUsb(void);

/* Any other link. Here the writer may wait, because the task calls it between polls. The reader may be NULL. */
int PERF_BeginEsp(PERF_Writer writer, PERF_Reader reader);

#ifdef __cplusplus
}
#endif

#else
#define PERF_BeginEspUart(uart) PERF_GIVE(0, uart)
#define PERF_BeginEspUsb() perf_result(0)
#define PERF_BeginEsp(writer, reader) PERF_GIVE(0, writer, reader)
#endif

#endif
