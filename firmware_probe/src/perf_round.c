/* A round tells the host the state of a core: greeting, health and faults, then names, reports and open spans. It
 * takes as many frames as it needs, one a poll. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_stream.h"

enum {
    PERF_ROUNDS_TO_NAMES = 4,
    PERF_MAX_REST_PERIODS = 8,
    /* A key, calls and misses, 8 times of up to 63 bits, a budget and a flag; `min` alone can take a tenth byte. */
    PERF_MAX_REPORT_SIZE = 2 + 3 + 9 + 7 + 8 * 9 + 1 + 5 + 1
};

enum {
    PERF_SECTION_STATUS,
    PERF_SECTION_NAMES,
    PERF_SECTION_REPORTS,
    PERF_SECTION_OPEN_SPANS,
#if PERF_EVENT_COUNTERS
    PERF_SECTION_EVENT_COUNTS,
#endif
    PERF_FIXED_SECTIONS
};

#define PERF_NUMBERS_IN(object) (unsigned)(sizeof(object) / sizeof(uint64_t))

static bool perf_put_status(perf_core *core, unsigned item)
{
    uint64_t numbers[PERF_NUMBERS_IN(perf_health)];
    if (item == 0) {
        numbers[0] = core->hertz;
        numbers[1] = PERF_PORT_CLOCK_KIND;
        numbers[2] = PERF_MAX_COUNTERS;
        numbers[3] = (PERF_SPANS ? PERF_GREETING_SPANS : 0) | (core->take_commands ? PERF_GREETING_COMMANDS : 0);
        numbers[4] = core->cost_per_span;
        perf_put_record(&core->out, PERF_RECORD_GREETING, numbers, 5, NULL, 0);
        perf_put_record(&core->out, PERF_RECORD_HEALTH, &core->health.clock_stuck, PERF_NUMBERS_IN(perf_health), NULL,
                        0);
        if (core->still_polls == 0) {
            core->health.clock_stuck = 0;
        }
    }
    if (item == PERF_FAULT_KINDS) {
        return false;
    }
    const perf_fault *const fault = &core->faults[item];
    numbers[0] = item;
    numbers[1] = fault->count;
    if (numbers[1] != 0) {
        perf_put_record(&core->out, PERF_RECORD_FAULT, numbers, 2, fault->name, perf_name_length(fault->name));
    }
    return true;
}

static void perf_put_name(perf_core *core, perf_counter *counter, unsigned key)
{
    const uint8_t kind = counter->kind;
    if (kind < PERF_KIND_ANNOUNCED || (core->round & PERF_ROUND_ALL_NAMES) != 0) {
        const uint64_t numbers[2] = {key, (uint64_t)(kind & PERF_KIND_BITS)};
        perf_put_record(&core->out, PERF_RECORD_NAME, numbers, 2, counter->name, counter->name_length);
        const uint32_t mask = perf_port_mask();
        if (!core->out.full && counter->kind == kind) {
            counter->kind = kind | PERF_KIND_ANNOUNCED;
        }
        perf_port_unmask(mask);
    }
}

/* The copy is made unmasked, and kept if nothing changed meanwhile. Otherwise the frame ends, and the next poll tries
 * again. */
static void perf_put_report(perf_core *core, perf_counter *counter, unsigned key)
{
    const unsigned kind = counter->kind & PERF_KIND_BITS;
    if (kind == PERF_KIND_VALUE || kind == PERF_KIND_THREAD) {
        return;
    }
    core->out.full = true;
    if (core->out.length > PERF_FRAME_END - PERF_MAX_REPORT_SIZE) {
        return;
    }
    const uint32_t resets = (uint32_t)core->health.resets;
    PERF_COMPILER_BARRIER();
    perf_report report;
    perf_copy(&report.totals, &counter->totals, sizeof report.totals);
    PERF_COMPILER_BARRIER();
    report.key = key;
    report.misses = perf_misses(counter);
    report.budget = counter->budget;
    report.disabled = counter->open / PERF_OPEN_DISABLED;
    perf_fold_recent(&report.totals);
    const uint64_t min = report.totals.min;
    const uint64_t max = report.totals.max;
    const uint32_t calls = (uint32_t)report.totals.calls;
    perf_totals *const retired = core->add_retired != NULL ? core->add_retired(&report) : NULL;

    const uint32_t mask = perf_port_mask();
    const bool unchanged = calls == (uint32_t)counter->totals.calls && resets == (uint32_t)core->health.resets;
    if (unchanged) {
        counter->totals.min = min;
        counter->totals.max = max;
        perf_forget_recent(&counter->totals);
        if (retired != NULL) {
            perf_forget_recent(retired);
        }
    }
    perf_port_unmask(mask);

    if (unchanged) {
        core->out.full = false;
        perf_update_limit(counter);
        perf_put_record(&core->out, PERF_RECORD_REPORT, &report.key, PERF_NUMBERS_IN(report), NULL, 0);
    }
}

#if PERF_EVENT_COUNTERS
static void perf_put_event_counts(perf_core *core, const perf_counter *counter, unsigned key)
{
    uint64_t numbers[2 + PERF_EVENT_KINDS];
    numbers[0] = key;
    const uint32_t mask = perf_port_mask();
    perf_copy(numbers + 1, counter->events, sizeof counter->events);
    perf_port_unmask(mask);
    if (numbers[1] != 0) {
        perf_put_record(&core->out, PERF_RECORD_EVENT_COUNTS, numbers, PERF_NUMBERS_IN(numbers), NULL, 0);
    }
}
#endif

void perf_put_open_span(perf_core *core, const perf_counter *counter, uint32_t place, uint64_t start)
{
    const uint64_t numbers[4] = {perf_key(core, counter), start - core->origin, place >> PERF_PLACE_CONTEXT_SHIFT,
                                 (uint8_t)place};
    perf_put_record(&core->out, PERF_RECORD_OPEN_SPAN, numbers, 4, NULL, 0);
}

bool perf_put_stack_item(perf_core *core, const perf_flow *flow, const perf_stack *stack, const perf_open *floor,
                         unsigned depth)
{
    const uint32_t mask = perf_port_mask();
    const perf_open *const top = flow->running.limit == stack->limit ? flow->running.top : stack->top;
    if (floor + depth >= top) {
        perf_port_unmask(mask);
        return false;
    }
    const perf_open *const span = floor + depth + 1;
    const perf_counter *const counter = span->counter;
    const uint32_t place = span->place;
    const uint32_t stamp = span->stamp;
    const uint32_t start = span->start;
    perf_port_unmask(mask);
    perf_put_open_span(core, counter, place, perf_widen(core, stamp, start));
    return true;
}

static bool perf_put_item(perf_core *core, unsigned section, unsigned item)
{
    if (section >= PERF_FIXED_SECTIONS) {
        const perf_section put = core->sections[section - PERF_FIXED_SECTIONS];
        return put != NULL && put(core, item);
    }
    if (section == PERF_SECTION_STATUS) {
        return perf_put_status(core, item);
    }
    if (section == PERF_SECTION_OPEN_SPANS) {
        return perf_put_stack_item(core, &core->flow, &core->flow.base, core->slots, item);
    }
    perf_counter *const counter = perf_counter_at(core, item);
    if (counter == NULL) {
        return false;
    }
    const unsigned key = perf_key(core, counter);
    if (section == PERF_SECTION_NAMES) {
        perf_put_name(core, counter, key);
#if PERF_EVENT_COUNTERS
    } else if (section == PERF_SECTION_EVENT_COUNTS) {
        perf_put_event_counts(core, counter, key);
#endif
    } else {
        perf_put_report(core, counter, key);
    }
    return true;
}

static bool perf_begin_round(perf_core *core)
{
    const uint32_t mask = perf_port_mask();
    uint32_t round = core->round_wanted;
    core->round_wanted = 0;
    perf_port_unmask(mask);
    if (core->polled_at >= core->round_due_at) {
        round |= PERF_ROUND_REPORTS | (core->rounds++ % PERF_ROUNDS_TO_NAMES == 0 ? PERF_ROUND_ALL_NAMES : 0);
#if PERF_SPANS
        if (core->held->head == core->held->tail) {
            core->spike_rank = 0;
        }
#endif
    }
    core->round = round;
    core->section = 0;
    core->round_began_at = core->polled_at;
    return round != 0;
}

/* The next round waits at least as long as this one took, which leaves half of a slow link to the spans. */
static void perf_end_round(perf_core *core)
{
    if ((core->round & PERF_ROUND_REPORTS) != 0) {
        const uint32_t period = perf_report_period(core);
        const uint64_t longest = (uint64_t)period * PERF_MAX_REST_PERIODS;
        uint64_t rest = core->polled_at - core->round_began_at;
        if (rest < period / 2) {
            rest = period - (uint32_t)rest;
        }
        core->round_due_at = core->polled_at + (rest < longest ? rest : longest);
    }
    core->round = 0;
}

void perf_pack_round(perf_core *core)
{
    if (core->round == 0 && !perf_begin_round(core)) {
        return;
    }
    const unsigned sections =
        (core->round & PERF_ROUND_REPORTS) != 0 ? PERF_FIXED_SECTIONS + PERF_OPTIONAL_SECTIONS : PERF_SECTION_REPORTS;
    (void)perf_begin_frame(core);
    while (!core->out.full) {
        if (perf_put_item(core, core->section, core->item)) {
            core->item += !core->out.full;
            continue;
        }
        core->item = 0;
        if (++core->section == sections) {
            perf_end_round(core);
            break;
        }
    }
    perf_seal_frame(core);
}

#endif
