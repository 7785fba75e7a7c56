/* Tasks of known loads on the switcher. After a second it flushes the probe, prints the task table and says so. */
#include "board.h"
#include "spin.h"
#include "switcher.h"

#include <perf_probe.h>

#include <stdio.h>

#define LAST_TICK 1000u

// NOLINTNEXTLINE(bugprone-reserved-identifier): newlib chooses the name.
int _write(int file, const char *bytes, int count)
{
    (void)file;
    return (int)board_write((const uint8_t *)bytes, (size_t)count);
}

static void sensor(void)
{
    for (uint32_t tick = 1;; tick++) {
        PERF_START("sample");
        spin_microseconds(200);
        PERF_STOP("sample");
        switcher_sleep_until(tick < LAST_TICK ? tick : UINT32_MAX);
    }
}

/* Each of its spans is preempted by the sensor three times. */
static void logger(void)
{
    volatile uint8_t page[1024];
    for (uint32_t tick = 10;; tick += 10) {
        page[0] = (uint8_t)tick;
        PERF_START("compress");
        spin_microseconds(3000);
        PERF_STOP("compress");
        (void)page[0];
        switcher_sleep_until(tick < LAST_TICK ? tick : UINT32_MAX);
    }
}

static void update(void)
{
    spin_microseconds(500);
    switcher_sleep_until(UINT32_MAX);
}

static void poll_until(uint32_t tick)
{
    while (switcher_ticks() < tick) {
        PERF_Poll();
    }
}

static void idle(void)
{
    for (uint32_t tick = 100; tick <= 300; tick += 100) {
        poll_until(tick);
        switcher_task *task = switcher_create("update", 3, 4096, update);
        poll_until(switcher_ticks() + 10);
        switcher_delete(task);
    }
    switcher_create("too large", 1, SWITCHER_HEAP_BYTES, update);
    poll_until(LAST_TICK);
    while (!PERF_Flush()) {
    }
    PERF_PrintTaskStats();
    puts("=== end");
    switcher_sleep_until(UINT32_MAX);
}

int main(void)
{
    /* Before PERF_Init, as happens where the kernel's objects are made by generated code. */
    switcher_create("sensor", 2, 512, sensor);
    board_init();
    PERF_InitHz(board_clock_hz);
    PERF_SetWriter(board_write);
    switcher_create("logger", 1, 6144, logger);
    switcher_create(configIDLE_TASK_NAME, 0, 2048, idle);
    spin_microseconds(2500);
    switcher_start();
    return 0;
}
