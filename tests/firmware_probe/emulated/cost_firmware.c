/* Runs of 16 spans, over one counter or 32, for counting instructions. */
#include "devices.h"

#include <perf_probe.h>

#define SPAN(name)                                                                                                     \
    PERF_START(name);                                                                                                  \
    SPEND_TIME();                                                                                                      \
    PERF_STOP(name);                                                                                                   \
    SPEND_TIME();
#define FOUR(each, stem) each(stem "a") each(stem "b") each(stem "c") each(stem "d")
#define SIXTEEN(each, stem) FOUR(each, stem "a") FOUR(each, stem "b") FOUR(each, stem "c") FOUR(each, stem "d")
#define SAME_SPAN(name) SPAN("counter")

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

void poll(void)
{
    PERF_Poll();
}

int flush(void)
{
    return PERF_Flush();
}
