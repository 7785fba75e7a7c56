/* Interrupts as contexts. An interrupt's own span is the bottom of its stack, and all of them share one array of slots.
 * Whatever interrupts this code leaves the nesting and the stack as it found them. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_span.h"

static perf_interrupts perf_core_interrupts[PERF_CORES];

/* Without threads there is only one place for them, which spares the fast path a pointer. */
PERF_INLINE perf_interrupts *perf_interrupts_of(const perf_processor *processor)
{
    return PERF_THREADS ? processor->interrupts : &perf_core_interrupts[PERF_THIS_CORE];
}

/* With an id of 0 the interrupt is not counted, but is still taken out of what it interrupts. Call masked. */
PERF_INLINE void perf_push_interrupt(perf_processor *processor, perf_id context, perf_id id)
{
    perf_interrupts *const interrupts = perf_interrupts_of(processor);
    const unsigned nesting = processor->nesting;
    perf_slot *const slot = nesting == 0 ? interrupts->spans : processor->running.top + 1;
    interrupts->interrupted[nesting] = processor->running;
    processor->nesting = nesting + 1;
    processor->running.top = slot;
    /* Each further level keeps room for its own span. */
    processor->running.last = &interrupts->spans[PERF_MAX_DEPTH - 1 + nesting];
    processor->running.place_base = perf_place_base(slot, context);
    perf_fill_slot(slot, (perf_slot_tag)(id | PERF_SLOT_HANDLER));
}

/* Returns the slot that was interrupted. Call masked. */
PERF_INLINE perf_slot *perf_pop_interrupt(perf_processor *processor, uint64_t elapsed)
{
    perf_interrupts *const interrupts = perf_interrupts_of(processor);
    const unsigned nesting = --processor->nesting;
    processor->running = interrupts->interrupted[nesting];
    if (nesting == 0) {
        perf_add_low(&processor->interrupt_ticks, &interrupts->ticks_high, (uint32_t)elapsed);
        if (elapsed >> 32 != 0) {
            interrupts->ticks_high = (perf_high)(interrupts->ticks_high + (elapsed >> 32));
        }
    }
    return processor->running.top;
}

PERF_OUT_OF_LINE static void perf_enter_slowly(perf_site *site, const char *name)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_processor *const processor = perf_this_processor(core);
    if (core->hertz != 0) {
        if (processor->interrupts == NULL) {
            processor->interrupts = &perf_core_interrupts[PERF_THIS_CORE];
        }
        perf_counter *const counter = perf_resolve(core, site, name, PERF_KIND_INTERRUPT);
        perf_settle_kind(core, counter, PERF_KIND_INTERRUPT);
        const perf_id id = counter != NULL ? counter->timing.id : 0;
        const uint32_t mask = perf_port_mask();
        if (processor->nesting < PERF_MAX_NESTING) {
            perf_push_interrupt(processor, id, perf_is_enabled(counter) ? id : 0);
        } else {
            /* That sends this interrupt's exit down the slow path. */
            perf_widen_slot(core, processor->running.top, 0);
            processor->interrupts->refused++;
            if (counter != NULL) {
                perf_set_mark(&counter->incomplete);
            }
            perf_note_fault(core, PERF_FAULT_TOO_DEEP, name, perf_name_length(name));
        }
        perf_port_unmask(mask);
    }
    PERF_RELEASE();
}

void perf_interrupt_enter(perf_site *site, const char *name)
{
#if PERF_FAST_PATH
    const uint32_t mask = perf_port_mask();
    perf_processor *const processor = perf_this_processor(perf_this_core());
    const perf_counter *const counter = site->counter[PERF_THIS_CORE];
    if (!PERF_RARELY(!perf_is_enabled(counter) || (PERF_THREADS && processor->interrupts == NULL) ||
                     processor->nesting == PERF_MAX_NESTING)) {
        perf_push_interrupt(processor, counter->timing.id, counter->timing.id);
        perf_port_unmask(mask);
        return;
    }
    perf_port_unmask(mask);
#endif
    perf_enter_slowly(site, name);
}

static void perf_end_interrupt(perf_core *core, perf_processor *processor)
{
    while (!perf_is_bottom(processor->running.top)) {
        perf_drop_span(core, &processor->running, processor->running.top);
    }
    perf_slot *const slot = processor->running.top;
    const perf_id id = (perf_id)slot->tag;
    perf_ended_span span;
    span.tag = PERF_ENTRY_OWN_PLACE(id);
    perf_note_end_now(core, &span);
    const uint32_t mask = perf_port_mask();
    perf_widen_slot(core, slot, 0);
    perf_port_pause(mask);
    perf_read_slot(core, slot, &span);
    perf_slot *const interrupted = perf_pop_interrupt(processor, span.elapsed);
    perf_port_pause(mask);
    perf_add_to_slot(interrupted, &span.elapsed, &span.elapsed);
    perf_port_unmask(mask);
    if (id != 0) {
        perf_record_span(core, &core->counters[id - 1].timing, &span);
    }
}

PERF_OUT_OF_LINE static void perf_exit_slowly(void)
{
    static const char name[] = "PERF_ISR_EXIT";
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_processor *const processor = perf_this_processor(core);
    perf_interrupts *const interrupts = processor->interrupts;
    if (processor->nesting == 0) {
        perf_note_fault(core, PERF_FAULT_STOP_WITHOUT_START, name, sizeof name - 1);
    } else if (interrupts->refused != 0) {
        interrupts->refused--;
    } else {
        perf_end_interrupt(core, processor);
    }
    PERF_RELEASE();
}

void perf_interrupt_exit(void)
{
#if PERF_FAST_PATH
    const uint32_t mask = perf_port_mask();
    const uint32_t now = perf_read_clock();
    perf_core *const core = perf_this_core();
    perf_processor *const processor = perf_this_processor(core);
    const perf_slot *const slot = processor->running.top;
    /* Any other flag, or no id, puts the key out of range. */
    const uint32_t key = processor->nesting != 0 ? (uint32_t)slot->tag - PERF_SLOT_HANDLER - 1 : UINT32_MAX;
    if (!PERF_RARELY(key >= PERF_MAX_COUNTERS || now - slot->start >= core->counters[key].timing.limit ||
                     PERF_WRAPS_MISSED())) {
        const uint32_t elapsed = now - slot->start;
        const uint32_t not_self = slot->not_self;
        const uint32_t preempted = slot->preempted;
        perf_preempt_slot(perf_pop_interrupt(processor, elapsed), elapsed);
        perf_port_pause(mask);
#if PERF_SPANS
        perf_push_span(core->ring, (key + 1) | PERF_ENTRY_FORM(PERF_FORM_OWN_CONTEXT),
                       (key + 1) | PERF_ENTRY_OWN_PLACE(key + 1), now, elapsed, not_self, preempted);
#endif
        perf_add_to_counter(&core->counters[key], elapsed, not_self, preempted);
        perf_after_stop(core);
        perf_port_unmask(mask);
        return;
    }
    perf_port_unmask(mask);
#endif
    perf_exit_slowly();
}

#endif
