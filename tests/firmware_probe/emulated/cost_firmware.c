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

#if PERF_ENABLED && PERF_KERNEL_EVENTS
/* A mutex, a queue and tasks whose priorities are their numbers. */
void describe_tasks(void)
{
    for (perf_task task = 1; task <= 12; task++) {
        perf_task_describe(task, task, 512);
    }
    (void)perf_object_name(perf_object_create(PERF_MUTEX, 1), "a mutex with a long name");
    (void)perf_object_create(PERF_QUEUE, 1000);
    for (int object = 2; object < PERF_MAX_OBJECTS; object++) {
        (void)perf_object_name(perf_object_create(PERF_EVENT_GROUP, 0), "an event group");
    }
}

/* Each of these is one call, for the test to put in order. */
void switch_to(perf_task task)
{
    perf_task_switch(task);
    SPEND_TIME();
}

#define KERNEL_CALL(name, call)                                                                                        \
    void name(unsigned number)                                                                                         \
    {                                                                                                                  \
        call;                                                                                                          \
        SPEND_TIME();                                                                                                  \
        (void)number;                                                                                                  \
    }

KERNEL_CALL(call_nothing, (void)0)
KERNEL_CALL(take_mutex, perf_lock_take(1))
KERNEL_CALL(give_mutex, perf_lock_give(1, false))
KERNEL_CALL(block_on_mutex, perf_task_block(PERF_WAIT_TAKE, 1))
KERNEL_CALL(block_on_delay, perf_task_block(PERF_WAIT_DELAY, 0))
KERNEL_CALL(wake, perf_task_wake(number))
KERNEL_CALL(inherit, perf_task_inherit(1, number))
KERNEL_CALL(send_item, perf_queue_send(2, number, false))
KERNEL_CALL(fail_to_send, perf_object_fail(2, false))
#endif

void set_period(uint32_t ticks)
{
    PERF_SetPeriod("counter", ticks, ticks);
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
