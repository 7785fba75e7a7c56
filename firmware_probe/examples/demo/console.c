#include "console.h"

#include <perf_probe.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifndef DEMO_LOG_LINES
void console_printf(const char *format, ...)
{
    char line[96];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    PERF_Text(line, strlen(line));
}
#endif
