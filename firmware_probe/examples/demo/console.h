/* Text for the dashboard's console. */
#ifndef DEMO_CONSOLE_H
#define DEMO_CONSOLE_H

/* Like printf, through PERF_Text. A line is cut at 95 characters. */
__attribute__((format(printf, 1, 2))) void console_printf(const char *format, ...);

/* DEMO_LOG_LINES keeps the formats out of flash, and printf out of the program. */
#ifdef DEMO_LOG_LINES
#include <perf_probe.h>
#define console_printf PERF_LOG
#endif

#endif
