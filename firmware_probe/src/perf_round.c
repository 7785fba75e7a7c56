/* A round tells the host the state of a core. It takes as many frames as it needs, one a poll. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_stream.h"

/* The core's own section: the status, the faults, the main loop's open spans, and then each counter's items. */
enum {
    PERF_ITEM_FAULTS = 1,
    PERF_ITEM_OPEN_SPANS = PERF_ITEM_FAULTS + PERF_FAULT_KINDS,
    PERF_ITEM_COUNTERS = PERF_ITEM_OPEN_SPANS + PERF_MAX_DEPTH,
    PERF_ITEMS_IN_COUNTER = 2 + PERF_EVENT_COUNTERS,
    PERF_MAX_REPORT_SIZE = 2 + 3 + sizeof(perf_report) / sizeof(uint64_t) * 10 + 5 + 1,
    PERF_MANY_COUNTERS = 32,
    PERF_ROUNDS_TO_NAMES = 4
};

static void perf_put_status(perf_core *core)
{
    const uint32_t *const numbers = (const uint32_t *)&core->status;
    perf_begin_record(PERF_RECORD_STATUS, numbers[0]);
    for (unsigned index = 1; index < sizeof core->status / sizeof *numbers; index++) {
        perf_put_word(numbers[index]);
    }
    perf_put_number(core->poll_time);
    perf_end_record(NULL, 0);
}

static void perf_put_fault(perf_core *core, unsigned kind)
{
    const perf_fault *const fault = &core->faults[kind];
    if (fault->count != 0) {
        perf_begin_record(PERF_RECORD_FAULT, kind);
        perf_put_word(fault->count);
        /* Unmasked: a new fault at this moment garbles the name until the next round. */
        perf_end_record(fault->name, fault->name_length);
    }
}

void perf_put_name(const perf_counter *counter, unsigned key)
{
    perf_begin_record(PERF_RECORD_NAME, key);
    perf_put_byte(counter->kind);
    perf_end_record(counter->name, counter->name_length);
}

/* The copy is made unmasked, and kept if no span ended and no reset came meanwhile. Otherwise the frame counts as full,
 * and the next one tries again. */
void perf_put_report(perf_core *core, perf_counter *counter, unsigned key)
{
    if (counter->kind == PERF_KIND_VALUE) {
        return;
    }
    perf_report report;
    const uint32_t calls = (uint32_t)counter->totals.calls;
    PERF_COMPILER_BARRIER();
    perf_copy(&report.totals, &counter->totals, sizeof report.totals);
    report.misses = perf_misses(counter);
    perf_totals *retired = &counter->totals;
    if (core->add_retired != NULL) {
        retired = core->add_retired(key, &report, retired);
    }

    const uint32_t mask = perf_port_mask();
    if (calls != (uint32_t)counter->totals.calls || core->length > PERF_FRAME_END - PERF_MAX_REPORT_SIZE) {
        perf_port_unmask(mask);
        core->length = PERF_FRAME_END + 1;
        return;
    }
    perf_fold_recent(&counter->totals);
    perf_forget_recent(&counter->totals);
    perf_forget_recent(retired);
    perf_port_unmask(mask);

    perf_update_limit(counter);
    perf_begin_record(PERF_RECORD_REPORT, key);
    for (unsigned index = 0; index < sizeof report / sizeof(uint64_t); index++) {
        perf_put_number(((const uint64_t *)&report)[index]);
    }
    perf_put_word(counter->budget);
    perf_put_byte(counter->open / PERF_OPEN_DISABLED);
    perf_end_record(NULL, 0);
}

#if PERF_EVENT_COUNTERS
static void perf_put_event_counts(const perf_counter *counter, unsigned key)
{
    uint64_t numbers[1 + PERF_EVENT_KINDS];
    const uint32_t mask = perf_port_mask();
    perf_copy(numbers, counter->events, sizeof numbers);
    perf_port_unmask(mask);
    if (numbers[0] != 0) {
        perf_begin_record(PERF_RECORD_EVENT_COUNTS, key);
        for (unsigned index = 0; index <= PERF_EVENT_KINDS; index++) {
            perf_put_number(numbers[index]);
        }
        perf_end_record(NULL, 0);
    }
}
#endif

bool perf_put_stack_item(perf_core *core, const perf_flow *flow, const perf_stack *stack, const perf_open *floor,
                         unsigned depth)
{
    const perf_open *const span = floor + depth + 1;
    const uint32_t mask = perf_port_mask();
    const bool open = span <= (flow->running.limit == stack->limit ? flow->running.top : stack->top);
    const perf_counter *const counter = span->counter;

    const uint32_t stamp = span->stamp;
    const uint32_t start = span->start;
    perf_port_unmask(mask);
    if (open) {
        perf_put_open_span(core, counter, floor->place + 1 + depth, perf_widen(core, stamp, start));
    }
    return open;
}

static bool perf_put_counter_item(perf_core *core, unsigned key, unsigned part)
{
    if (key >= core->counter_count) {
        core->named = key;
        return false;
    }
    perf_counter *const counter = &core->counters[key];
    if (part == 0) {
        if (key >= core->named || core->rounds % PERF_ROUNDS_TO_NAMES == 0) {
            perf_put_name(counter, key);
        }
    } else if (part == 1) {
        perf_put_report(core, counter, key);
#if PERF_EVENT_COUNTERS
    } else {
        perf_put_event_counts(counter, key);
#endif
    }
    return true;
}

bool perf_put_core_item(perf_core *core, unsigned item)
{
    if (item >= PERF_ITEM_COUNTERS) {
        item -= PERF_ITEM_COUNTERS;
        return perf_put_counter_item(core, item / PERF_ITEMS_IN_COUNTER, item % PERF_ITEMS_IN_COUNTER);
    }
    if (item >= PERF_ITEM_OPEN_SPANS) {
        (void)perf_put_stack_item(core, &core->flow, &core->flow.base, core->spans, item - PERF_ITEM_OPEN_SPANS);
    } else if (item >= PERF_ITEM_FAULTS) {
        perf_put_fault(core, item - PERF_ITEM_FAULTS);
    } else {
        perf_put_status(core);
    }
    return true;
}

/* The next round waits as long as this one took, up to a second, which leaves half of a slow link to the spans. */
static void perf_end_round(perf_core *core)
{
    const uint32_t period = perf_report_period(core) << (core->counter_count >= PERF_MANY_COUNTERS);
    const uint32_t took = core->polled_at - core->rest_from;
    const uint32_t rest = took < period / 2 ? period - took : took;
    core->rest = rest < core->status.hertz ? rest : core->status.hertz;
    core->rest_from = core->polled_at;
    core->rounds++;
    core->section = 0;
#if PERF_SPANS
    if (core->held->head == core->held->tail) {
        core->spike_rank = 0;
    }
#endif
}

void perf_pack_round(perf_core *core)
{
    if ((core->section | core->item) == 0) {
        if (core->polled_at - core->rest_from < core->rest && core->named == core->counter_count) {
            return;
        }
        core->rest_from = core->polled_at;
    }
    perf_begin_frame(core);
    for (;;) {
        const perf_section put = core->sections[core->section];
        if (put == NULL || !put(core, core->item)) {
            core->item = 0;
            if (++core->section == PERF_SECTIONS) {
                perf_end_round(core);
                break;
            }
        } else if (perf_frame_is_full(core)) {
            break;
        } else {
            core->item++;
        }
    }
    perf_seal_frame(core);
}

#endif
