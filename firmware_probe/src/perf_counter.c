#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_counter.h"

unsigned perf_name_length(const char *name)
{
    unsigned length = 0;
    while (name != NULL && length < PERF_MAX_NAME && name[length] != '\0') {
        length++;
    }
    return length;
}

bool perf_has_name(const perf_counter *counter, const char *name, unsigned length)
{
    if (counter->name_length != length) {
        return false;
    }
    /* From the end, as names tend to share their module. */
    while (length-- != 0) {
        if (counter->name[length] != name[length]) {
            return false;
        }
    }
    return true;
}

perf_counter *perf_find(perf_core *core, const char *name, unsigned length, unsigned kind)
{
    /* Before PERF_Init the stack is both empty and full, so that starts and stops skip each other. */
    if (core->hertz == 0) {
        core->processor.running.top = core->spans;
        core->processor.running.last = core->spans;
    }
    perf_counter *counter = core->counters;
    for (unsigned key = 0; key < PERF_MAX_COUNTERS; key++, counter++) {
        /* An interrupt may add a counter at any point of the search. */
        const uint32_t mask = perf_port_mask();
        if (key == core->counter_count && kind != PERF_ONLY_FIND) {
            counter->name = name;
            counter->timing.id = (perf_id)(key + 1);
            counter->name_length = (uint8_t)length;
            counter->state = (uint8_t)(kind | PERF_NAME_DUE);
            core->counter_count = (perf_id)(key + 1);
            core->round.due = true;
        }
        perf_port_unmask(mask);
        if (key == core->counter_count) {
            return NULL;
        }
        /* A value may share its name with a counter of time. */
        if ((perf_kind_of(counter) == PERF_KIND_VALUE) == (kind == PERF_KIND_VALUE) &&
            perf_has_name(counter, name, length)) {
            return counter;
        }
    }
    if (kind != PERF_ONLY_FIND) {
        perf_note_fault(core, PERF_FAULT_TOO_MANY_COUNTERS, name, length);
    }
    return NULL;
}

perf_counter *perf_resolve(perf_core *core, perf_site *site, const char *name, unsigned kind)
{
    perf_counter **const counter = &site->counter[PERF_THIS_CORE];
    if (*counter == NULL) {
        *counter = perf_find(core, name, perf_name_length(name), kind);
        /* A refused start has been counted already. */
        if (*counter == NULL && !perf_has_refused_names(core)) {
            perf_note_fault(core, PERF_FAULT_STOP_WITHOUT_START, name, perf_name_length(name));
        }
    }
    return *counter;
}

void perf_set_due(perf_core *core, perf_counter *counter, unsigned due)
{
    const uint32_t mask = perf_port_mask();
    counter->state |= (uint8_t)due;
    core->round.due = true;
    perf_port_unmask(mask);
}

void perf_settle_kind(perf_core *core, perf_counter *counter, unsigned kind)
{
    const uint32_t mask = perf_port_mask();
    if (counter != NULL && kind != PERF_KIND_CODE && perf_kind_of(counter) == PERF_KIND_CODE &&
        counter->timing.calls == 0) {
        perf_set_due(core, counter, kind | PERF_NAME_DUE);
    }
    perf_port_unmask(mask);
}

perf_counter *perf_find_same(perf_core *core, const perf_counter *counter)
{
    return perf_find(core, counter->name, counter->name_length, perf_kind_of(counter));
}

void perf_forget_extremes(perf_timing *timing, unsigned min)
{
    timing->extremes[min] = UINT32_MAX;
    timing->extremes[min + 1] = 0;
    timing->extremes_high[min] = (perf_high)-1;
    timing->extremes_high[min + 1] = 0;
}

void perf_widen_extremes(perf_timing *timing, unsigned min, uint64_t ticks)
{
    if (ticks < perf_extreme(timing, min)) {
        timing->extremes[min] = (uint32_t)ticks;
        timing->extremes_high[min] = (perf_high)(ticks >> 32);
    }
    if (ticks > perf_extreme(timing, min + 1)) {
        timing->extremes[min + 1] = (uint32_t)ticks;
        timing->extremes_high[min + 1] = (perf_high)(ticks >> 32);
    }
}

void perf_read_figures(perf_timing *timing, uint64_t *report)
{
    const perf_counter *const counter = perf_counter_of(timing);
    report[PERF_REPORT_CALLS] = (uint64_t)timing->calls_high << 32 | timing->calls;
    report[PERF_REPORT_BUDGET] = timing->budget;
    report[PERF_REPORT_SUM] = PERF_TOTAL(timing->sum);
    report[PERF_REPORT_NOT_NET] = PERF_TOTAL(timing->not_net);
    for (unsigned which = 0; which < PERF_EXTREMES; which++) {
        report[PERF_REPORT_RECENT_MIN + which] = perf_extreme(timing, which);
    }
    report[PERF_REPORT_RECURSIVE] = 0;
    if (counter != NULL) {
        report[PERF_REPORT_NOT_SELF] = PERF_TOTAL(counter->not_self);
        report[PERF_REPORT_MISSES] = (uint64_t)counter->misses_high << 32 | counter->misses;
#if PERF_RECURSION
        report[PERF_REPORT_RECURSIVE] = counter->recursive;
#endif
    } else {
        report[PERF_REPORT_NOT_SELF] = PERF_TOTAL(timing->sum);
        report[PERF_REPORT_MISSES] = 0;
    }
}

void perf_clear_figures(perf_timing *timing, unsigned id)
{
    const size_t end =
        id <= PERF_MAX_COUNTERS ? offsetof(perf_counter, skipped) - offsetof(perf_counter, timing) : sizeof *timing;
    perf_clear((char *)timing + offsetof(perf_timing, id), end - offsetof(perf_timing, id));
    timing->id = (perf_id)id;
    perf_forget_extremes(timing, PERF_RECENT_MIN);
    perf_forget_extremes(timing, PERF_EARLIER_MIN);
}

#if PERF_FAST_PATH
/* The limit keeps these off the fast path: the first call, the calls just after a spike, outliers, misses, counters
 * with a period, and spans that are too long for the histogram's inner buckets or for 32-bit arithmetic. */
void perf_update_limit(const perf_core *core, perf_timing *timing)
{
    uint32_t longest = PERF_QUARTER - 1;
    const uint32_t mask = perf_port_mask();
#if PERF_SPANS
    unsigned all_slow = core->after_spike;
#else
    unsigned all_slow = 0;
#endif
    if (timing->id <= PERF_MAX_COUNTERS) {
        const perf_counter *const counter = perf_counter_around(timing);
#if PERF_HISTOGRAM
        if (counter->shift < 30 - PERF_BUCKETS) {
            longest >>= 30 - PERF_BUCKETS - counter->shift;
        }
#endif
        all_slow |= PERF_MAX_PERIODS > 0 ? counter->state & PERF_PERIODIC : 0u;
    }
    if (timing->budget - 1 < longest) {
        longest = timing->budget;
    }
#if PERF_SPANS
    const uint32_t max = timing->extremes[PERF_EARLIER_MAX];
    if (timing->calls >= PERF_CALLS_BEFORE_OUTLIERS && max - 1 < longest / 2) {
        longest = 2 * max - 1;
    }
#endif
    longest = all_slow != 0 ? UINT32_MAX : longest;
    /* The fast path compares only the low words of the recent extremes. */
    timing->limit = timing->calls != 0 && timing->extremes_high[PERF_RECENT_MAX] == 0 ? longest + 1 : 0;
    perf_port_unmask(mask);
    (void)core;
}
#endif

void perf_note_fault(perf_core *core, perf_fault_kind kind, const char *name, unsigned length)
{
    perf_health *const health = &core->health;
    const unsigned index = PERF_FAULT_NAMES > 1 ? kind : 0;
    const uint32_t mask = perf_port_mask();
    if (PERF_FAULT_NAMES == 1) {
        health->latest_fault = (uint8_t)kind;
    }
    health->fault_names[index] = name;
    health->fault_name_lengths[index] = (uint8_t)length;
    perf_count_events(&health->faults[kind], 1);
    perf_port_unmask(mask);
}

void perf_note_lost_start(perf_core *core, perf_fault_kind kind, perf_counter *counter)
{
    perf_set_mark(&counter->incomplete);
    counter->state |= PERF_DIAGNOSTICS ? PERF_REPORT_DUE : 0;
    perf_note_fault(core, kind, counter->name, counter->name_length);
}

#endif
