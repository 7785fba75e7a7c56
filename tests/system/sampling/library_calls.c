/* Spends its time in the C library and in software floating point. */
#include "sampled_program.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int numbers[48];
static char text[200];
static volatile double total = 1;

static int compare_numbers(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

STEP sort_numbers(uint32_t round)
{
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        numbers[index] = (int)((round + index) * 2654435761u >> 20);
    }
    qsort(numbers, sizeof numbers / sizeof *numbers, sizeof *numbers, compare_numbers);
}

STEP format_text(uint32_t round)
{
    for (int line = 0; line < 4; line++) {
        (void)snprintf(text, sizeof text, "round %lu: %d and %s, %8x", (unsigned long)round, numbers[line], "more",
                       (unsigned)numbers[40]);
        total = memchr(text, 'z', sizeof text) == NULL ? (double)strlen(text) : 0;
    }
}

STEP calculate(uint32_t round)
{
    total = sqrt(total + round) / 3 + sin(total);
}

__attribute__((always_inline)) static inline void work(uint32_t round)
{
    sort_numbers(round);
    format_text(round);
    calculate(round);
}

#ifdef TIMED

STEP innermost(void)
{
    spin(ROUNDS(1000));
}

STEP inner(void)
{
    volatile uint32_t locals[4] = {0};
    innermost();
    (void)locals[0];
}

/* The same rounds without and with the sampler. Its interrupts lengthen the work, and its samples the polls. */
STEP run_rounds(const char *own_name, const char *work_name, const char *poll_name)
{
    for (uint32_t round = 0; round < 1000; round++) {
        PERF_Start(own_name);
        inner();
        PERF_Stop(own_name);
        PERF_Start(work_name);
        work(round);
        PERF_Stop(work_name);
        PERF_Start(poll_name);
        PERF_Poll();
        PERF_Stop(poll_name);
    }
}

#endif

int main(void)
{
    start_profiling();
#ifdef TIMED
    run_rounds("own code", "library", "poll");
    start_sampler();
    run_rounds("sampled own code", "sampled library", "sampled poll");
#else
    start_sampler();
    for (uint32_t round = 0; needs_samples(); round++) {
        work(round);
        PERF_Poll();
    }
#endif
    end_run();
    return 0;
}
