/* A motor controller to profile: a 1 kHz control loop, with lesser jobs in the time that it leaves. */
#include "board.h"
#include "console.h"
#include "control.h"
#include "fir.h"
#include "journal.h"
#include "link.h"
#include "vibration.h"

#include <perf_probe.h>

#define TICKS_PER_VALUE 20u
#define TICKS_PER_STATUS_LINE 2000u
#define POLLS_PER_TICK 2

/* The dashboard hands out its colours in the order in which counters are first named. A budget of 0 is none. */
static void name_counters(void)
{
    PERF_SetBudget("control/fir", 0);
    PERF_SetBudget("control/loop", board_clock_hz / 1000000 * CONTROL_BUDGET_US);
    PERF_SetBudget("comms/packet_crc", 0);
    if (BOARD_CORES == 1) {
        PERF_SetBudget("sort/bubble", 0);
        PERF_SetBudget("sort/quick", 0);
    }
    PERF_SetBudget("control/sensor_read", 0);
    PERF_SetBudget("comms/can_irq", 0);
    PERF_SetBudget("control/pid", 0);
    PERF_SetBudget("storage/flash_write", 0);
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

static void report_status(uint32_t tick)
{
    if (tick % TICKS_PER_VALUE == 0) {
        PERF_VALUE("motor/speed_rpm", control_speed_rpm());
    }
    if (tick % TICKS_PER_STATUS_LINE == TICKS_PER_STATUS_LINE / 2) {
        console_printf("motor: %d rpm, target %d rpm, %u sort errors\n", (int)control_speed_rpm(),
                       (int)control_target_rpm(tick), (unsigned)vibration_disagreements());
    }
}

static void run_control_core(uint32_t tick)
{
    control_step(tick);
    journal_step(tick, control_speed_rpm());
    report_status(tick);
    if (BOARD_CORES == 1) {
        vibration_step(tick);
    }
}

/* Runs `step` once for every tick, and makes up for those that it was too late for. */
static void run_every_tick(void (*step)(uint32_t tick))
{
    for (uint32_t tick = board_ticks();; tick++) {
        board_sleep_through(tick);
        step(tick);
        for (int poll = 0; poll < POLLS_PER_TICK; poll++) {
            PERF_Poll();
        }
    }
}

#if BOARD_CORES > 1
static void second_core_main(void)
{
    board_start_ticks();
    PERF_InitHz(board_clock_hz);
    run_every_tick(vibration_step);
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
#if BOARD_CORES > 1
    board_start_second_core(second_core_main);
#endif
    run_every_tick(run_control_core);
    return 0;
}
