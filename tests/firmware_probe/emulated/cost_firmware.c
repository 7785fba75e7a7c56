/* Runs of 16 spans of each kind, for counting instructions. */
#include "devices.h"

#include <perf_freertos.h>
#include <perf_probe.h>

#define SPAN(name)                                                                                                     \
    PERF_START(name);                                                                                                  \
    SPEND_TIME();                                                                                                      \
    PERF_STOP(name);                                                                                                   \
    SPEND_TIME();
#define SCOPE(name)                                                                                                    \
    {                                                                                                                  \
        PERF_SCOPE(name);                                                                                              \
        SPEND_TIME();                                                                                                  \
    }                                                                                                                  \
    SPEND_TIME();
#define FUNCTION(name) measured_function();
#define INTERRUPT(name)                                                                                                \
    PERF_ISR_ENTER("interrupt");                                                                                       \
    SPEND_TIME();                                                                                                      \
    PERF_ISR_EXIT();                                                                                                   \
    SPEND_TIME();
#define INTERRUPTED_SPAN(name)                                                                                         \
    PERF_START(name);                                                                                                  \
    INTERRUPT(name)                                                                                                    \
    PERF_STOP(name);                                                                                                   \
    SPEND_TIME();
#define FOUR(each, stem) each(stem "a") each(stem "b") each(stem "c") each(stem "d")
#define SIXTEEN(each, stem) FOUR(each, stem "a") FOUR(each, stem "b") FOUR(each, stem "c") FOUR(each, stem "d")
/* Each has a copy of the name, so that the call sites are like those of different counters. */
#define SAME_SPAN(name)                                                                                                \
    {                                                                                                                  \
        __attribute__((unused)) static const char copy[] = "counter";                                                  \
        SPAN(copy)                                                                                                     \
    }

void boot(void)
{
    PERF_Init(168);
    PERF_SetWriter(write_to_link);
}

void spans_of_one(void)
{
    SIXTEEN(SAME_SPAN, "")
}

void spans_of_first_half(void)
{
    SIXTEEN(SPAN, "counter_a")
}

void spans_of_second_half(void)
{
    SIXTEEN(SPAN, "counter_b")
}

void scopes(void)
{
    SIXTEEN(SCOPE, "counter_a")
}

__attribute__((noinline)) static void measured_function(void)
{
    PERF_FUNCTION();
    SPEND_TIME();
}

void functions(void)
{
    SIXTEEN(FUNCTION, "")
}

void interrupts(void)
{
    SIXTEEN(INTERRUPT, "")
}

void interrupted_spans(void)
{
    SIXTEEN(INTERRUPTED_SPAN, "counter_a")
}

void eight_interrupted_spans(void)
{
    FOUR(INTERRUPTED_SPAN, "counter_aa")
    FOUR(INTERRUPTED_SPAN, "counter_ab")
}

#if PERF_ENABLED
static uint32_t task_blocks[12][23];
#define SWITCH_TO(task) perf_task_switch(task);
#define KERNEL_SWITCH_TO(task) perf_freertos_switched_in(task_blocks[(task)-1]);
#else
#define SWITCH_TO(task)
#define KERNEL_SWITCH_TO(task)
#endif

#define TWO_TURNS(switch_to, first, second)                                                                            \
    switch_to(first) SPEND_TIME();                                                                                     \
    switch_to(second) SPEND_TIME();
#define EIGHT_TURNS(switch_to, first)                                                                                  \
    TWO_TURNS(switch_to, first, 12)                                                                                    \
    TWO_TURNS(switch_to, first + 1, 11) TWO_TURNS(switch_to, first + 2, 10) TWO_TURNS(switch_to, first + 3, 9)

void create_tasks(void)
{
#if PERF_ENABLED
    char name[] = "task a";
    for (int task = 0; task < 12; task++, name[5]++) {
        task_blocks[task][0] = 1;
        perf_freertos_created(task_blocks[task], name, NULL, task_blocks[task]);
    }
#endif
}

void switches(void)
{
    EIGHT_TURNS(SWITCH_TO, 1)
    EIGHT_TURNS(SWITCH_TO, 5)
}

void kernel_switches(void)
{
    EIGHT_TURNS(KERNEL_SWITCH_TO, 1)
    EIGHT_TURNS(KERNEL_SWITCH_TO, 5)
}

void one_span(void)
{
    SPAN("counter")
}

void one_scope(void)
{
    SCOPE("tab\there")
}

void set_budget(uint32_t ticks)
{
    PERF_SetBudget("counter", ticks);
}

void poll(void)
{
    PERF_Poll();
}

int flush(void)
{
    return PERF_Flush();
}

/* A clock for the benchmark on an RP2040. */
uint32_t rp2040_timer(void)
{
    return *(volatile uint32_t *)0x40054028u;
}
