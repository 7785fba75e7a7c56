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
    while (length != 0 && counter->name[length - 1] == name[length - 1]) {
        length--;
    }
    return length == 0;
}

perf_counter *perf_find(perf_core *core, const char *name, unsigned length, unsigned kind)
{
    /* Before PERF_Init the stack is both empty and full, so that starts and stops skip each other. */
    if (core->flow.running.top == NULL) {
        core->flow.running.limit = core->slots;
        core->flow.running.top = core->slots;
        core->refused.open = PERF_OPEN_DISABLED;
    }
    /* The search is unmasked. An interrupt may add the same name meanwhile, so the end is checked masked. */
    for (unsigned key = 0; key < PERF_MAX_COUNTERS; key++) {
        perf_counter *const counter = &core->counters[key];
        if (key == core->counter_count) {
            if (kind == PERF_ONLY_FIND) {
                break;
            }
            const uint32_t mask = perf_port_mask();
            if (key == core->counter_count) {
                counter->name = name;
                counter->name_length = (uint8_t)length;
                counter->kind = (uint8_t)kind;
                counter->limit = UINT32_MAX;
                counter->totals.min = UINT64_MAX;
                counter->totals.recent_min = UINT32_MAX;
                core->counter_count = key + 1;
                core->round_wanted |= PERF_ROUND_NEW_NAMES;
            }
            perf_port_unmask(mask);
        }
        PERF_COMPILER_BARRIER();
        const unsigned known = counter->kind & PERF_KIND_BITS;
        if ((known == PERF_KIND_VALUE) == (kind == PERF_KIND_VALUE) && perf_has_name(counter, name, length)) {
            /* PERF_SetBudget makes a counter before its kind is known. */
            if (known == PERF_KIND_CODE && (uint8_t)kind != PERF_KIND_CODE && counter->totals.calls == 0) {
                counter->kind = (uint8_t)kind;
            }
            return counter;
        }
    }
    return &core->refused;
}

perf_counter *perf_resolve(perf_core *core, perf_site *site, const char *name, unsigned kind)
{
    perf_counter *counter = site->counter[PERF_THIS_CORE];
    if (counter != NULL && counter != &core->refused) {
        return counter;
    }
    const unsigned length = perf_name_length(name);
    if (counter == NULL) {
        counter = perf_find(core, name, length, kind);
    }
    if (counter == &core->refused) {
        /* A later start may still create it. */
        if (kind == PERF_ONLY_FIND && core->counter_count < PERF_MAX_COUNTERS) {
            return counter;
        }
        if (kind != PERF_ONLY_FIND) {
            perf_note_fault(core, PERF_FAULT_TOO_MANY_COUNTERS, name, length);
        }
    }
    site->counter[PERF_THIS_CORE] = counter;
    return counter;
}

perf_counter *perf_counter_at(perf_core *core, unsigned index)
{
    const unsigned count = core->counter_count;
    if (index < count) {
        return &core->counters[index];
    }
    return index - count < core->task_count ? &core->tasks[index - count] : NULL;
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
    const uint64_t longest = totals->max > totals->recent_max ? totals->max : totals->recent_max;
    uint32_t limit = UINT32_MAX;
    if (totals->calls >= PERF_CALLS_BEFORE_OUTLIERS && longest <= UINT32_MAX / 2) {
        limit = 2 * (uint32_t)longest + 1;
    }
    if (counter->budget != 0 && counter->budget < limit) {
        limit = counter->budget + 1;
    }
    /* The fast path compares only the low words of the recent extremes. */
    counter->limit = totals->recent_max > UINT32_MAX ? 0 : limit;
    perf_port_unmask(mask);
}

uint32_t perf_calls_so_far(perf_core *core)
{
    uint32_t calls = (uint32_t)core->health.resets << 16;
    const perf_counter *counter;
    for (unsigned index = 0; (counter = perf_counter_at(core, index)) != NULL; index++) {
        calls += (uint32_t)counter->totals.calls;
    }
    return calls;
}

void perf_note_fault(perf_core *core, perf_fault_kind kind, const char *name, unsigned length)
{
    perf_fault *const fault = &core->faults[kind];
    /* Unmasked: at worst two offenders at once mix their names. The last byte stays 0. */
    volatile char *const copy = fault->name;
    for (unsigned at = 0; at < sizeof fault->name - 1 && at <= length; at++) {
        copy[at] = at < length ? name[at] : '\0';
    }
    const uint32_t mask = perf_port_mask();
    fault->count++;
    perf_port_unmask(mask);
}

#endif
