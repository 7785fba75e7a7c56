/* One function for each call of the probe, so that a test can make up the program. */
#include "devices.h"

#include <perf_probe.h>
#include <perf_rtos.h>

#define BY_NUMBER(macro, stem)                                                                                         \
    if (number == 0) {                                                                                                 \
        macro(stem "0");                                                                                               \
    } else if (number == 1) {                                                                                          \
        macro(stem "1");                                                                                               \
    } else if (number == 2) {                                                                                          \
        macro(stem "2");                                                                                               \
    } else {                                                                                                           \
        macro(stem "3");                                                                                               \
    }

/* On each core. */
int boot(void)
{
    if (*(volatile uint32_t *)0x4000000Cu == 0) {
        PERF_SetWriter(write_to_link);
        (void)perf_task_create("task 1", false);
        (void)perf_task_create("task 2", true);
    }
    return PERF_Init(168);
}

void start(int number)
{
    BY_NUMBER(PERF_START, "code ")
}

void stop(int number)
{
    BY_NUMBER(PERF_STOP, "code ")
}

void enter(int number)
{
    BY_NUMBER(PERF_ISR_ENTER, "interrupt ")
}

void leave(void)
{
    PERF_ISR_EXIT();
}

/* A handler that is measured, in firmware that calls PERF_Tick although its kernel does so too. */
void tick_twice_in_a_span(void)
{
    enter(0);
    perf_kernel_tick();
    PERF_Tick();
    leave();
}

uint32_t timer_of_16_bits(void)
{
    return *(volatile uint32_t *)0xE0001004u & 0xFFFFu;
}

void set_budget(uint32_t cycles)
{
    PERF_SetBudget("code 0", cycles);
}

void log_line(int number)
{
    PERF_LOG("Not in flash: %d and %.1f", number, 1.5f);
}
