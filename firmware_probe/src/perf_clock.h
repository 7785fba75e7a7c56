/* 64-bit time from the 32-bit clock, faults of that clock, and what both mean for the open spans. */
#ifndef PERF_CLOCK_H
#define PERF_CLOCK_H

#include "perf_reading.h"
#include "perf_state.h"

/* Checks a reading that was just taken, moves the core's time on to it, and returns that time. Call masked. */
uint64_t perf_advance_clock(perf_core *core, uint32_t reading);

/* Reads the clock and returns the time. It also widens the open spans, which must happen every half wrap. */
uint64_t perf_now(perf_core *core);

#if PERF_PORT_USES_SYSTICK
#define PERF_TELL_SYSTICK(call)                                                                                        \
    do {                                                                                                               \
        const uint32_t mask = perf_port_mask();                                                                        \
        call;                                                                                                          \
        perf_port_unmask(mask);                                                                                        \
    } while (0)
#else
#define PERF_TELL_SYSTICK(call) ((void)0)
#endif

/* The same as perf_now, for a tick. It does nothing before PERF_Init. */
PERF_INLINE void perf_check_clock(void)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    if (core->hertz != 0) {
        (void)perf_now(core);
    }
    PERF_RELEASE();
}

/* Returns false if the CPU lacks it. */
bool perf_start_clock(void);

/* For each poll: notes the time, and looks for a clock that is switched off or stuck. */
void perf_watch_clock(perf_core *core);

/* Changes whenever a span has ended. */
uint32_t perf_calls_so_far(const perf_core *core);

PERF_INLINE uint64_t perf_join(uint32_t low, perf_high high)
{
    return (uint64_t)high << 32 | low;
}

/* The longest duration that the probe can hold. */
#define PERF_LONGEST perf_join(UINT32_MAX, (perf_high)-1)

/* The fast path notes only a reading at a span's start. To widen the span turns that into a time, which stays right
 * however the clock wraps or jumps, and sends its stop down the slow path. `step` is 0, except just before the core
 * takes a step of the clock: then it is odd, and a span whose reading is under half of it began after the step. */
#if PERF_FAST_PATH
void perf_widen_slot(const perf_core *core, perf_slot *slot, uint32_t step);
void perf_widen_stack(const perf_core *core, perf_slot *top, uint32_t step);
#if PERF_THREADS
void perf_widen_processor(const perf_core *core, perf_processor *processor, uint32_t step);
#endif
void perf_widen_open_spans(perf_core *core, uint32_t step);
#else
#define perf_widen_slot(core, slot, step) ((void)(core))
#define perf_widen_open_spans(core, step) ((void)0)
#endif

/* Marks the spans that are open now as doubtful, and counts that in the status field `cause`. Call masked. */
void perf_doubt_open_spans(perf_core *core, unsigned cause, uint32_t step);

/* Makes the slot a wide one that starts at `time`, and clears its upper parts. Call masked. */
PERF_INLINE void perf_set_wide_start(perf_slot *slot, uint64_t time)
{
    slot->tag |= PERF_SLOT_WIDE;
    slot->start = (uint32_t)time;
    slot->start_high = (perf_high)(time >> 32);
    slot->not_self_high = 0;
    slot->preempted_high = 0;
}

/* The ticks from the start of a wide slot to `time`. */
uint64_t perf_slot_elapsed(const perf_slot *slot, uint64_t time);

/* A moment that another core can relate to its own clock. */
typedef struct {
    uint64_t time;
    uint32_t reading;
    uint8_t core;
} perf_instant;

void perf_take_instant(perf_core *core, perf_instant *now);

/* The ticks between two instants, of which the second is on this core. Sets `*doubtful` if they may be wrong. */
uint64_t perf_ticks_between(const perf_instant *then, const perf_instant *now, bool *doubtful);

#endif
