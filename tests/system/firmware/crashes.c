/* Crashes in another way in each boot, and resets. The number of the boot is kept beside the probe's last moments. */
#include "board.h"
#include "cortex_m.h"
#include "spin.h"
#include "switcher.h"

#include <perf_probe.h>

#define RESET_CONTROL REGISTER(0xE000ED0C)
#define REQUEST_RESET 0x05FA0004u
#define NO_MEMORY_HERE 0x3FFFFFF0u

enum {
    FAULT_IN_MAIN,
    QUIET,
    FAULT_IN_TASK_WITHOUT_LINK,
    HANG_WITHOUT_LINK,
    ASSERTION,
    ASSERTION_THEN_DAMAGED_MEMORY,
    LAST
};

extern uint8_t noinit_start[];

/* QEMU starts with zeros in its RAM. */
__attribute__((section(".noinit"))) static volatile uint32_t boot;
static volatile bool link_is_up = true;

static size_t write_if_up(const uint8_t *bytes, size_t count)
{
    return link_is_up ? board_write(bytes, count) : 0;
}

static void reset(void)
{
    boot++;
    RESET_CONTROL = REQUEST_RESET;
    for (;;) {
    }
}

__attribute__((noinline)) static void report_fault(void)
{
    PERF_Crash();
    reset();
}

/* One fault calls the probe from the handler itself, and the other from a function below it. */
void HardFault_Handler(void)
{
    if (boot != FAULT_IN_MAIN) {
        report_fault();
    }
    PERF_Crash();
    reset();
}

/* An early warning, as a watchdog gives. */
void SVC_Handler(void)
{
    report_fault();
}

__attribute__((noinline)) void read_from_nowhere(void)
{
    (void)REGISTER(NO_MEMORY_HERE);
    spin_microseconds(1);
}

__attribute__((noinline)) void hang(void)
{
    spin_microseconds(5000);
    __asm__ volatile("svc 0\n nop");
}

__attribute__((noinline)) void fail_assertion(void)
{
    PERF_Crash();
    if (boot == ASSERTION_THEN_DAMAGED_MEMORY) {
        const uint32_t number = boot;
        noinit_start[40] ^= 1;
        boot = number;
    }
    reset();
}

static void work_then(void (*crash)(void))
{
    link_is_up = boot == FAULT_IN_MAIN || boot == ASSERTION;
    for (int round = 0; round < 40; round++) {
        PERF_MEASURE("step", spin_microseconds(100));
        PERF_LOG("round %d", round);
        PERF_Poll();
    }
    PERF_Text("giving up\n", 10);
    PERF_START("outer");
    spin_microseconds(300);
    PERF_Start("inner");
    spin_microseconds(200);
    crash();
}

static void waiter(void)
{
    PERF_START("wait");
    switcher_sleep_until(UINT32_MAX);
}

static void worker(void)
{
    work_then(read_from_nowhere);
}

int main(void)
{
    board_init();
    board_start_ticks();
    PERF_InitHz(board_clock_hz);
    PERF_SetWriter(write_if_up);
    while (!PERF_Flush()) {
    }
    if (boot == FAULT_IN_MAIN) {
        work_then(read_from_nowhere);
    } else if (boot == FAULT_IN_TASK_WITHOUT_LINK) {
        switcher_create("waiter", 1, 1024, waiter);
        switcher_create("worker", 0, 2048, worker);
        switcher_start();
    } else if (boot == HANG_WITHOUT_LINK) {
        work_then(hang);
    } else if (boot == ASSERTION || boot == ASSERTION_THEN_DAMAGED_MEMORY) {
        work_then(fail_assertion);
    } else if (boot == LAST) {
        static const uint8_t last_words[] = "=== end";
        for (size_t sent = 0; sent < sizeof last_words;) {
            sent += board_write(last_words + sent, sizeof last_words - sent);
        }
        for (;;) {
        }
    }
    reset();
    return 0;
}
