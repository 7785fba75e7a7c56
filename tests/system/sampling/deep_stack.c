/* A stack that takes the sampler over an eighth of SysTick's period, for which it holds up the tick. */
#include "sampled_program.h"

STEP work(void)
{
    volatile uint32_t odd_words[400];
    for (size_t index = 0; index < sizeof odd_words / sizeof *odd_words; index++) {
        odd_words[index] = 0x55555555;
    }
    PERF_START("work");
    spin(ROUNDS(2000));
    PERF_STOP("work");
}

int main(void)
{
    start_profiling();
    start_sampler();
    while (needs_samples()) {
        work();
        PERF_Poll();
    }
    end_run();
    return 0;
}
