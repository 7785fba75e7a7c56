/* A 32-bit clock from SysTick, whose period and interrupt stay the firmware's.
 *
 * Reading the control register would take COUNTFLAG from the firmware, so only PERF_Init does that. A reload shows as
 * a value that went up, as a pending interrupt, or as the tick itself. Whoever notices it first counts it. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_reading.h"

#if PERF_PORT_USES_SYSTICK

#define PERF_SYSTICK_CTRL PERF_REGISTER(0xE000E010u)
#define PERF_SYSTICK_LOAD PERF_REGISTER(0xE000E014u)
#define PERF_SYSTICK_VAL PERF_REGISTER(0xE000E018u)
#define PERF_ICSR PERF_REGISTER(0xE000ED04u)
#define PERF_ICSR_TICK_PENDING (1u << 26)
#define PERF_ICSR_ACTIVE 0x1FFu

enum { PERF_SYSTICK_ENABLE = 1, PERF_SYSTICK_INTERRUPT = 2, PERF_SYSTICK_CORE_CLOCK = 4, PERF_SYSTICK_EXCEPTION = 15 };

/* Nothing tells for how many periods a tick was held up. If it is later than this part of one, it may have been more.
 */
enum { PERF_LATE_PART = 8 };

/* Beyond any phase: the delay of a tick that was missed altogether, and an excuse for even that. */
#define PERF_MISSED_PHASE UINT32_C(0x40000000)

typedef struct {
    uint32_t period_start;
    uint32_t period;
    uint32_t phase;   /* Ticks into the period, at the last reading. */
    uint32_t latest;  /* The last reading. */
    uint32_t excused; /* The phase up to which the probe itself has held up the tick that is due. */
    uint32_t sleep_period_start;
    uint32_t sleep_phase;
    uint8_t source;    /* A perf_tick_source. */
    bool tick_is_due;  /* A reload was counted, and its tick has not come yet. */
    bool left_handler; /* The handler has certainly returned since the last tick. */
    bool lacks_tick;
    bool sleeping;
} perf_systick;

bool perf_wraps_missed[PERF_CORES];

static perf_systick perf_systicks[PERF_CORES];

/* In tickless idle the kernel makes one period as long as several, and lets it end where a normal one would. */
static uint32_t perf_time_in_sleep(perf_systick *clock, uint32_t length, uint32_t phase, bool ended)
{
    const uint32_t periods = (length + clock->sleep_phase + clock->period / 2) / clock->period;
    const uint32_t end = clock->sleep_period_start + periods * clock->period;
    clock->phase = 0;
    return ended || clock->period_start != clock->sleep_period_start ? end + phase : end - length + phase;
}

/* For a reading with anything unusual about it. `ticked` says that the caller is the tick. */
PERF_OUT_OF_LINE static uint32_t perf_read_systick(perf_systick *clock, bool ticked)
{
    const uint32_t length = PERF_SYSTICK_LOAD + 1;
    uint32_t value = PERF_SYSTICK_VAL;
    const uint32_t status = PERF_ICSR;
    const bool pending = (status & PERF_ICSR_TICK_PENDING) != 0;
    if (pending) {
        value = PERF_SYSTICK_VAL;
    }
    /* The interrupt becomes pending as the value reaches 0, so that is where a period starts. */
    const uint32_t phase = value != 0 && value < length ? length - value : 0;
    const uint32_t active = status & PERF_ICSR_ACTIVE;
    const bool tick_seen = ticked || pending || (active == PERF_SYSTICK_EXCEPTION && clock->left_handler);
    const bool has_ticked = clock->source != PERF_TICK_NONE;
    clock->left_handler = clock->left_handler || active == 0;

    uint32_t now;
    if (length != clock->period && clock->sleeping) {
        now = perf_time_in_sleep(clock, length, phase, tick_seen);
        clock->period_start += ticked ? clock->period : 0;
    } else {
        if (length != clock->period) {
            /* The time from the last reading to the change is unknown. */
            PERF_WRAPS_MISSED() = has_ticked;
            clock->period = length;
            clock->period_start = clock->latest;
            clock->phase = 0;
            clock->tick_is_due = false;
        }
        const bool tick_was_missed = phase < clock->phase && clock->tick_is_due;
        if (phase < clock->phase || (tick_seen && !clock->tick_is_due)) {
            clock->period_start += length;
            clock->tick_is_due = true;
        }
        if (tick_was_missed && !has_ticked && !pending) {
            clock->lacks_tick = true;
        }
        if (clock->tick_is_due && (has_ticked || pending) &&
            (tick_was_missed ? PERF_MISSED_PHASE : phase) > clock->excused + length / PERF_LATE_PART) {
            PERF_WRAPS_MISSED() = true;
        }
        clock->phase = phase;
        now = clock->period_start + phase;
    }
    if ((int32_t)(now - clock->latest) > 0) {
        clock->latest = now;
    }
    return clock->latest;
}

uint32_t perf_port_clock(void)
{
    perf_systick *const clock = &perf_systicks[PERF_THIS_CORE];
    const uint32_t value = PERF_SYSTICK_VAL;
    const uint32_t phase = clock->period - value;
    const uint32_t now = clock->period_start + phase;
    const uint32_t status = PERF_ICSR;
    if (PERF_RARELY(!PERF_FAST_PATH || (status & PERF_ICSR_TICK_PENDING) != 0 ||
                    (status & PERF_ICSR_ACTIVE) == PERF_SYSTICK_EXCEPTION || clock->tick_is_due ||
                    !clock->left_handler || PERF_SYSTICK_LOAD + 1 != clock->period || phase >= clock->period ||
                    (int32_t)(now - clock->latest) < 0)) {
        return perf_read_systick(clock, false);
    }
    clock->phase = phase;
    clock->latest = now;
    return now;
}

bool perf_port_start_clock(void)
{
    perf_systick *const clock = &perf_systicks[PERF_THIS_CORE];
    const uint32_t control = PERF_SYSTICK_CTRL;
    if ((control & PERF_SYSTICK_ENABLE) == 0) {
        PERF_SYSTICK_LOAD = 0xFFFFFFu;
        PERF_SYSTICK_VAL = 0;
        PERF_SYSTICK_CTRL = PERF_SYSTICK_ENABLE | PERF_SYSTICK_CORE_CLOCK;
    } else if ((control & PERF_SYSTICK_INTERRUPT) == 0 && PERF_SYSTICK_LOAD != 0xFFFFFFu) {
        clock->lacks_tick = true;
    }
    return true;
}

void perf_systick_tick(perf_tick_source source)
{
    perf_systick *const clock = &perf_systicks[PERF_THIS_CORE];
    if ((PERF_ICSR & PERF_ICSR_ACTIVE) == PERF_SYSTICK_EXCEPTION &&
        (clock->source == PERF_TICK_NONE || clock->source == source)) {
        (void)perf_read_systick(clock, true);
        clock->source = (uint8_t)source;
        clock->tick_is_due = false;
        clock->excused = 0;
        clock->left_handler = false;
        clock->lacks_tick = false;
    }
}

void perf_systick_excuse_delay(void)
{
    perf_systick *const clock = &perf_systicks[PERF_THIS_CORE];
    if (clock->tick_is_due || (PERF_ICSR & PERF_ICSR_TICK_PENDING) != 0) {
        const uint32_t value = PERF_SYSTICK_VAL;
        clock->excused = value != 0 && value < clock->period ? clock->period - value : 0;
    }
}

void perf_systick_excuse_crash(void)
{
    perf_systicks[PERF_THIS_CORE].excused = PERF_MISSED_PHASE;
}

void perf_systick_set_sleeping(bool sleeping)
{
    perf_systick *const clock = &perf_systicks[PERF_THIS_CORE];
    (void)perf_read_systick(clock, false);
    clock->sleeping = sleeping;
    clock->sleep_period_start = clock->period_start;
    clock->sleep_phase = clock->phase;
}

void perf_systick_skip(uint32_t periods)
{
    perf_systick *const clock = &perf_systicks[PERF_THIS_CORE];
    clock->period_start += periods * clock->period;
    clock->phase = 0;
}

bool perf_systick_lacks_tick(void)
{
    return perf_systicks[PERF_THIS_CORE].lacks_tick;
}

#endif
#endif
