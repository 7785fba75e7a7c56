#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_counter.h"

enum { PERF_CALLS_BEFORE_OUTLIERS = 8 };

unsigned perf_name_length(const char *name)
{
    unsigned length = 0;
    while (name != NULL && length < PERF_WIRE_MAX_NAME && name[length] != '\0') {
        length++;
    }
    return length;
}

static bool perf_has_name(const perf_counter *counter, const char *name, unsigned length)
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
    if (core->flow.running.top == NULL) {
        core->flow.running.limit = core->spans;
        core->flow.running.top = core->spans;
    }
    perf_counter *counter = core->counters;
    for (unsigned key = 0; key < PERF_MAX_COUNTERS; key++, counter++) {
        /* An interrupt may add a counter at any point of the search. */
        const uint32_t mask = perf_port_mask();
        if (key == core->counter_count && kind != PERF_ONLY_FIND) {
            counter->name = name;
            counter->name_length = (uint8_t)length;
            counter->kind = (uint8_t)kind;
            core->counter_count = key + 1;
        }
        perf_port_unmask(mask);
        if (key == core->counter_count) {
            break;
        }
        /* A value may share its name with a counter of time. */
        if ((counter->kind == PERF_KIND_VALUE) == (kind == PERF_KIND_VALUE) && perf_has_name(counter, name, length)) {
            return counter;
        }
    }
    core->refused.name = name;
    core->refused.name_length = (uint8_t)length;
    return &core->refused;
}

perf_counter *perf_resolve(perf_core *core, perf_site *site, const char *name, unsigned kind)
{
    perf_counter *counter = site->counter[PERF_THIS_CORE];
    if (counter == NULL) {
        counter = perf_find(core, name, perf_name_length(name), kind);
        if (counter != &core->refused) {
            site->counter[PERF_THIS_CORE] = counter;
        } else if (kind != PERF_ONLY_FIND) {
            perf_note_fault(core, PERF_FAULT_TOO_MANY_COUNTERS, counter);
        }
    }
    return counter;
}

void perf_settle_kind(perf_core *core, perf_counter *counter, unsigned kind)
{
    if (counter->kind == PERF_KIND_CODE && counter->totals.calls == 0 && counter != &core->refused) {
        counter->kind = (uint8_t)kind;
        core->named = 0;
    }
}

perf_counter *perf_resolve_as(perf_core *core, perf_site *site, const char *name, perf_kind kind)
{
    perf_counter *counter = site->counter[PERF_THIS_CORE];
    if (PERF_RARELY(counter == NULL)) {
        counter = perf_resolve(core, site, name, kind);
        perf_settle_kind(core, counter, kind);
    }
    return counter;
}

unsigned perf_key(const perf_core *core, const perf_counter *counter)
{
    uintptr_t offset = (uintptr_t)counter - (uintptr_t)core->counters;
    if (offset >= sizeof core->counters) {
        offset = (uintptr_t)counter - (uintptr_t)core->tasks + sizeof core->counters;
    }
    return (unsigned)(offset / sizeof *counter);
}

void perf_fold_recent(perf_totals *totals)
{
    if (totals->recent_min <= totals->recent_max && totals->recent_min < totals->min) {
        totals->min = totals->recent_min;
    }
    if (totals->recent_max > totals->max) {
        totals->max = totals->recent_max;
    }
}

void perf_clear_figures(perf_counter *counter)
{
    perf_clear(&counter->totals, sizeof *counter - offsetof(perf_counter, totals));
    counter->totals.min = UINT64_MAX;
    counter->totals.recent_min = UINT32_MAX;
    counter->misses_low = 0;
    counter->misses_high = 0;
    perf_update_limit(counter);
}

void perf_update_limit(perf_counter *counter)
{
    const perf_totals *const totals = &counter->totals;
    const uint32_t mask = perf_port_mask();
    /* After a span of over half a wrap, or some 2^32 calls, outliers may be judged oddly. No figure depends on it. */
    const uint32_t longest =
        (uint32_t)totals->max > (uint32_t)totals->recent_max ? (uint32_t)totals->max : (uint32_t)totals->recent_max;
    uint32_t limit = UINT32_MAX;
    if ((uint32_t)totals->calls >= PERF_CALLS_BEFORE_OUTLIERS && longest <= UINT32_MAX / 2) {
        limit = 2 * longest + 1;
    }
    if (counter->budget - 1 < limit - 1) {
        limit = counter->budget + 1;
    }
    /* The fast path compares only the low words of the recent extremes. */
    counter->limit = PERF_FAST_PATH && totals->recent_max > UINT32_MAX ? 0 : limit;
    perf_port_unmask(mask);
}

uint32_t perf_calls_so_far(const perf_core *core)
{
    uint32_t calls = core->status.resets << 16;
    for (unsigned key = 0; key < core->counter_count; key++) {
        calls += (uint32_t)core->counters[key].totals.calls;
    }
    return calls;
}

void perf_note_fault(perf_core *core, perf_fault_kind kind, const perf_counter *offender)
{
    perf_fault *const fault = &core->faults[kind];
    const uint32_t mask = perf_port_mask();
    fault->count++;
    fault->name_length = offender->name_length;
    fault->name = offender->name;
    perf_port_unmask(mask);
}

#endif
