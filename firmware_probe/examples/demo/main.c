/* A motor controller to profile: a 1 kHz control loop, and two less urgent tasks in the time that it leaves. */
#include "board.h"
#include "calibration.h"
#include "console.h"
#include "control.h"
#include "fir.h"
#include "journal.h"
#include "kernel.h"
#include "link.h"
#include "vibration.h"

#include <perf_probe.h>

#define TICKS_PER_WINDOW 5u
#define BUBBLE_SORT_TICK 1u
#define QUICK_SORT_TICK 3u
#define TICKS_PER_SPEED 10u
#define SPEED_TICK 4u
#define SPEEDS_PER_VALUE 2u
#define SPEEDS_PER_STATUS_LINE 200u
#define SPEEDS_PER_CHECK 600u
#define SPEEDS_BEFORE_FIRST_CHECK 200u
#define MOST_TICKS_BEHIND 100u
#define POLLS_PER_TICK 2

enum { LOGGER_PRIORITY = 1, VIBRATION_PRIORITY, CONTROL_PRIORITY };

static kernel_queue speeds;
static kernel_queue sorts;

static uint32_t cycles_of(uint32_t microseconds)
{
    return board_clock_hz / 1000000 * microseconds;
}

/* The dashboard hands out its colours in the order in which counters are first named. A budget of 0 is none. */
static void name_counters(void)
{
    PERF_SetBudget("control/fir", 0);
    PERF_SetBudget("control/loop", cycles_of(CONTROL_BUDGET_US));
    PERF_SetPeriod("control/loop", board_clock_hz / BOARD_TICK_HZ, cycles_of(DEMO_TOLERANCE_US));
    PERF_SetBudget("comms/packet_crc", 0);
    if (BOARD_CORES == 1) {
        PERF_SetBudget("sort/bubble", 0);
        PERF_SetBudget("sort/quick", 0);
    }
    PERF_SetBudget("control/sensor_read", 0);
    PERF_SetBudget("comms/can_irq", 0);
    PERF_SetBudget("control/pid", 0);
    PERF_SetBudget("storage/flash_write", 0);
    PERF_SetBudget("storage/cal_crc", 0);
}

static void boot(void)
{
    PERF_SEQUENCE_START("boot");
    console_printf("Motor demo on %s\n", board_name);
    PERF_STAGE("banner");
    const bool erased = journal_erase();
    PERF_STAGE("erase_journal");
    fir_design();
    PERF_STAGE("design_filter");
    control_settle();
    PERF_STAGE("settle_sensor");
    PERF_SEQUENCE_STOP();
    console_printf("boot: %d filter taps, journal %s\n", DEMO_FIR_TAPS, erased ? "ready" : "is damaged");
}

/* It runs once for every tick, and makes up for those that it was too late for. */
static void control_task(void)
{
    for (uint32_t tick = board_ticks() + 1;; tick++) {
        kernel_sleep_until(tick);
        control_step(tick);
        const uint32_t in_window = tick % TICKS_PER_WINDOW;
        if (BOARD_CORES == 1 && (in_window == BUBBLE_SORT_TICK || in_window == QUICK_SORT_TICK)) {
            (void)kernel_send(&sorts, tick);
        }
        if (tick % TICKS_PER_SPEED == SPEED_TICK) {
            (void)kernel_send(&speeds, (uint32_t)control_speed_rpm());
        }
        /* A build that cannot keep up pauses now and then, or the idle task would never poll. */
        if (board_ticks() - tick > MOST_TICKS_BEHIND) {
            tick = board_ticks() + MOST_TICKS_BEHIND;
        }
    }
}

static void logger_task(void)
{
    for (uint32_t count = 0;; count++) {
        const int32_t speed_rpm = (int32_t)kernel_receive(&speeds);
        if (count % SPEEDS_PER_CHECK == SPEEDS_BEFORE_FIRST_CHECK) {
            console_printf("calibration: checksum %04x\n", (unsigned)calibration_check());
        }
        journal_add(speed_rpm);
        if (count % SPEEDS_PER_VALUE == 0) {
            PERF_VALUE("motor/speed_rpm", speed_rpm);
        }
        if (count % SPEEDS_PER_STATUS_LINE == SPEEDS_PER_STATUS_LINE / 2) {
            console_printf("motor: %d rpm, target %d rpm, %u sort errors\n", (int)speed_rpm,
                           (int)control_target_rpm(board_ticks()), (unsigned)vibration_disagreements());
        }
    }
}

static void poll_and_sleep(void)
{
    const uint32_t tick = board_ticks();
    for (int poll = 0; poll < POLLS_PER_TICK; poll++) {
        PERF_Poll();
    }
    board_sleep_through(tick);
}

static void sort_at(uint32_t tick)
{
    static bool has_window;
    if (tick % TICKS_PER_WINDOW == BUBBLE_SORT_TICK) {
        vibration_sort_slowly();
        has_window = true;
    } else if (tick % TICKS_PER_WINDOW == QUICK_SORT_TICK && has_window) {
        vibration_sort_quickly();
    }
}

#if BOARD_CORES == 1
static void vibration_task(void)
{
    for (;;) {
        sort_at(kernel_receive(&sorts));
    }
}
#else
/* The kernel runs on the first core only. */
static void second_core_main(void)
{
    board_start_ticks();
    PERF_InitHz(board_clock_hz);
    for (uint32_t tick = 0;; tick++) {
        while (board_ticks() == tick) {
            poll_and_sleep();
        }
        sort_at(tick);
    }
}
#endif

int main(void)
{
    board_init();
    board_start_ticks();
    PERF_InitHz(board_clock_hz);
    PERF_SetWriter(link_write);
    PERF_SetReader(board_read);
    name_counters();
    boot();

    calibration_init();
    kernel_create_queue(&speeds, "speeds");
    kernel_create_task("control", CONTROL_PRIORITY, control_task);
#if BOARD_CORES == 1
    kernel_create_queue(&sorts, "sorts");
    kernel_create_task("vibration", VIBRATION_PRIORITY, vibration_task);
#else
    board_start_second_core(second_core_main);
#endif
    kernel_create_task("logger", LOGGER_PRIORITY, logger_task);
    kernel_start();
    for (;;) {
        poll_and_sleep();
    }
}
