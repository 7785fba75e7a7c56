/* Names and figures on standard output, for the text reports. Only %s reaches printf, because small C libraries print
 * neither 64-bit nor floating-point numbers. A width is the least number of characters; figures align right. */
#ifndef PERF_TEXT_PRINT_H
#define PERF_TEXT_PRINT_H

#include "perf_query.h"

void perf_print(const char *text);
void perf_print_character(char character);

/* Control characters show as \xNN. The width is in characters of UTF-8, and the name aligns left. */
void perf_print_name(const char *name, unsigned length, unsigned width);
unsigned perf_print_name_width(const char *name, unsigned length);
unsigned perf_print_length(const char *text);

/* 1234 with two decimals is 12.34. */
void perf_print_number(uint64_t number, unsigned decimals, unsigned width);
void perf_print_microseconds(uint64_t ticks, unsigned width);
/* Self time over the time observed, in per cent; a dash for stages and latencies, which have none. */
void perf_print_share(const perf_figures *figures, unsigned width);
void perf_print_dash(unsigned width);

/* Rounded. `multiplier` times `divisor` must fit in 64 bits, and `divisor` is not 0. */
uint64_t perf_print_scale(uint64_t value, uint64_t multiplier, uint64_t divisor);
uint64_t perf_print_mean(const perf_figures *figures);

/* Whether times mean anything: the probe is started, and its clock has moved. */
bool perf_print_clock_runs(void);

/* These return false after printing why there is nothing to report. */
bool perf_print_require_clock(void);
bool perf_print_require_calls(const char *name, perf_figures *figures);

#endif
