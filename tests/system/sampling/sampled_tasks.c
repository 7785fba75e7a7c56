/* Tasks on the switcher: 20 % in `measure`, 30 % in `compress`, and 10 % in `stray`, on a stack that the port does not
 * know. */
#include "../firmware/switcher.h"
#include "sampled_program.h"

#include <perf_rtos.h>

STEP measure(void)
{
    spin(ROUNDS(200));
}

STEP compress(void)
{
    spin(ROUNDS(3000));
}

STEP stray(void)
{
    spin(ROUNDS(1000));
}

STEP sensor(void)
{
    for (uint32_t tick = switcher_ticks() + 1;; tick++) {
        measure();
        switcher_sleep_until(tick);
    }
}

STEP logger(void)
{
    volatile uint8_t page[128];
    for (uint32_t tick = 10;; tick += 10) {
        page[0] = (uint8_t)tick;
        compress();
        (void)page[0];
        switcher_sleep_until(tick);
    }
}

STEP unknown(void)
{
    for (uint32_t tick = 10;; tick += 10) {
        stray();
        switcher_sleep_until(tick);
    }
}

STEP wait_for_work(void)
{
    while (needs_samples()) {
        PERF_Poll();
        __asm__ volatile("wfi");
    }
    end_run();
}

int main(void)
{
    start_profiling();
    start_sampler();
    PERF_SetWriter(board_write);
    switcher_create("unknown", 1, 512, unknown);
    perf_task_set_stack(1, NULL, NULL);
    switcher_create("sensor", 3, 512, sensor);
    switcher_create("logger", 2, 2048, logger);
    switcher_create(configIDLE_TASK_NAME, 0, 1024, wait_for_work);
    switcher_start();
    return 0;
}
