/* The slow path of starts and stops: recursion, overlap, long spans and misuse. A context's stack is searched unmasked,
 * because whatever interrupts the search leaves the same spans open. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_span.h"

/* The counter's latest open span at or below `slot`, or null. */
PERF_OUT_OF_LINE static perf_slot *perf_find_open(perf_slot *slot, perf_id id)
{
    for (; !perf_is_bottom(slot); slot--) {
        if ((perf_id)slot->tag == id) {
            return slot;
        }
    }
    return NULL;
}

/* Moves the spans above `slot` down by one, and adds `sunk` to their tags. Call masked. */
PERF_OUT_OF_LINE static void perf_remove_slot(perf_stack *stack, perf_slot *slot, perf_slot_tag sunk)
{
    for (stack->top--; slot <= stack->top; slot++) {
        *slot = slot[1];
        if (PERF_SPANS && slot->tag < PERF_SLOT_MOST_SUNK * PERF_SLOT_SUNK) {
            slot->tag = (perf_slot_tag)(slot->tag + sunk);
        }
    }
}

void perf_drop_span(perf_core *core, perf_stack *stack, perf_slot *slot)
{
    perf_counter *const counter = &core->counters[(perf_id)slot->tag - 1];
    const uint32_t mask = perf_port_mask();
    perf_widen_slot(core, slot, 0);
    const perf_ticks not_self = perf_join(slot->not_self, slot->not_self_high);
    const perf_ticks preempted = perf_join(slot->preempted, slot->preempted_high);
    perf_add_to_slot(slot - 1, &not_self, &preempted);
    counter->open--;
    perf_remove_slot(stack, slot, 0);
    perf_port_unmask(mask);
    perf_note_lost_start(core, PERF_FAULT_NEVER_STOPPED, counter);
}

/* Notes a start that has no span, so that its stop does not close another span of the counter. */
PERF_OUT_OF_LINE static void perf_skip_start(const perf_stack *stack, perf_counter *counter)
{
    perf_slot *const latest = perf_find_open(stack->top, counter->timing.id);
    const uint32_t mask = perf_port_mask();
    if (++counter->skipped == 0) {
        counter->skipped--;
    }
    if (latest != NULL) {
        latest->tag |= PERF_SLOT_SKIPPED;
    }
    perf_port_unmask(mask);
}

/* The stack is full. The first counter that is on it twice has probably leaked starts, and keeps only its first span.
 * If it really recurses, the stops of the others are skipped, so that no figure is wrong. A counter that fills the
 * stack by itself is left alone until another needs room. */
PERF_INLINE void perf_make_room_for(perf_core *core, perf_stack *stack, perf_id id)
{
    perf_slot *second = NULL;
    for (perf_slot *slot = stack->top; !perf_is_bottom(slot); slot--) {
        second = (slot->tag & PERF_SLOT_RECURSIVE) != 0 ? slot : second;
    }
    if (second == NULL) {
        return;
    }
    const perf_id leaking = (perf_id)second->tag;
    if (leaking != id || (perf_find_open(second - 1, id)->tag & PERF_SLOT_SKIPPED) != 0) {
        for (perf_slot *slot; (slot = perf_find_open(stack->top, leaking)) >= second;) {
            perf_drop_span(core, stack, slot);
            perf_skip_start(stack, &core->counters[leaking - 1]);
        }
    }
}

bool perf_open_span(perf_core *core, perf_counter *counter)
{
    if (counter == NULL) {
        return false;
    }
    perf_stack *const stack = &perf_this_processor(core)->running;
    const perf_id id = counter->timing.id;
    if (perf_is_enabled(counter)) {
        if (PERF_RECURSION && stack->top == stack->last) {
            perf_make_room_for(core, stack, id);
        }
        const bool recursive = perf_find_open(stack->top, id) != NULL;
        if (stack->top != stack->last && (PERF_RECURSION || !recursive)) {
            const perf_slot_tag tag = (perf_slot_tag)(recursive ? id | PERF_SLOT_RECURSIVE : id);
            const uint32_t mask = perf_port_mask();
            counter->open++;
            perf_fill_slot(stack->top + 1, tag);
            stack->top++;
            perf_port_unmask(mask);
            return true;
        }
        perf_note_lost_start(core, PERF_FAULT_TOO_DEEP, counter);
    }
    perf_skip_start(stack, counter);
    return false;
}

void perf_note_end(perf_core *core, perf_ended_span *span, uint32_t reading, uint32_t mask)
{
#if PERF_EVENT_COUNTERS
    perf_read_events(span->events);
#endif
    if (core->hertz != 0) {
        span->not_self = perf_this_processor(core)->running.top->not_self;
        span->end = perf_advance_clock(core, reading);
    }
    perf_port_unmask(mask);
}

void perf_read_slot(perf_core *core, perf_slot *slot, perf_ended_span *span)
{
    if ((uint32_t)span->not_self != perf_this_processor(core)->running.top->not_self) {
        span->end = perf_advance_clock(core, perf_read_clock());
    }
    span->not_self = perf_join(slot->not_self, slot->not_self_high);
    span->preempted = perf_join(slot->preempted, slot->preempted_high);
    span->elapsed = perf_slot_elapsed(slot, span->end);
#if PERF_FAST_PATH
    /* The clock went back after this start, but not as far as the check before it. */
    if (PERF_RARELY(span->elapsed >> 32 == (perf_high)-1)) {
        span->elapsed = 1;
        perf_doubt_open_spans(core, PERF_STATUS_CLOCK_STEPS_BACK, 0);
    }
#endif
    if (PERF_CORES > 1 && (slot->tag & PERF_SLOT_DOUBTFUL) != 0) {
        span->tag |= PERF_ENTRY_FLAG(PERF_PLACE_DOUBTFUL);
    }
}

#if PERF_EVENT_COUNTERS
/* The counters are 8 bits wide, so in a longer span they may have wrapped. Call masked. */
static void perf_add_event_counts(perf_counter *counter, const perf_slot *slot, const perf_ended_span *span)
{
    if (span->elapsed <= UINT8_MAX && (PERF_DWT_CTRL & PERF_DWT_CTRL_NOPRFCNT) == 0) {
        counter->events[0]++;
        for (unsigned kind = 0; kind < PERF_EVENT_KINDS; kind++) {
            counter->events[1 + kind] += (uint8_t)(span->events[kind] - slot->events[kind]);
        }
    }
}
#endif

/* Later spans are open. This one stopped being the latest when the next began, and was preempted whenever they were.
 * Call masked. */
PERF_OUT_OF_LINE static void perf_end_overlapped(perf_core *core, perf_slot *slot, perf_ended_span *span)
{
    perf_stack *const stack = &perf_this_processor(core)->running;
    const perf_ticks preempted = span->preempted;
    for (perf_slot *later = stack->top; later != slot; later--) {
        perf_widen_slot(core, later, 0);
        span->preempted += perf_join(later->preempted, later->preempted_high);
    }
    const uint64_t overlap = perf_slot_elapsed(slot + 1, span->end);
    const perf_ticks alone = span->elapsed - overlap;
    span->not_self += overlap;
    perf_add_to_slot(slot - 1, &alone, &preempted);
    perf_remove_slot(stack, slot, PERF_SLOT_SUNK);
}

bool perf_close_span(perf_core *core, perf_counter *counter, perf_ended_span *span)
{
    perf_stack *const stack = &perf_this_processor(core)->running;
    perf_slot *const slot = perf_find_open(stack->top, counter->timing.id);
    const uint32_t mask = perf_port_mask();
    if (slot == NULL || ((slot->tag & PERF_SLOT_SKIPPED) != 0 && counter->skipped != 0)) {
        if (counter->skipped == 0) {
            perf_note_fault(core, PERF_FAULT_STOP_WITHOUT_START, counter->name, counter->name_length);
        } else if (--counter->skipped == 0 && slot != NULL) {
            slot->tag &= (perf_slot_tag)~PERF_SLOT_SKIPPED;
        }
        perf_port_unmask(mask);
        return false;
    }
    counter->open--;
    span->tag = PERF_RECURSION && (slot->tag & PERF_SLOT_RECURSIVE) != 0 ? PERF_ENTRY_FLAG(PERF_PLACE_RECURSIVE) : 0;
#if PERF_SPANS
    span->tag |= PERF_ENTRY_PLACE(perf_place(stack, slot + slot->tag / PERF_SLOT_SUNK));
#endif
#if PERF_FAST_PATH
    perf_widen_slot(core, slot, 0);
    perf_port_pause(mask);
#endif

    perf_read_slot(core, slot, span);
#if PERF_EVENT_COUNTERS
    perf_add_event_counts(counter, slot, span);
#endif
    if (slot == stack->top) {
        stack->top--;
        if (PERF_FAST_PATH) {
            perf_port_pause(mask);
        }
        perf_add_to_slot(slot - 1, &span->elapsed, &span->preempted);
    } else {
        perf_end_overlapped(core, slot, span);
    }
    perf_port_unmask(mask);
    return true;
}

#endif
