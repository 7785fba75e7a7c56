/* Budgets, enabling and resetting. A reset moves a counter's figures aside, where the reports still find them. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"

static perf_report perf_retirees[PERF_CORES][PERF_MAX_COUNTERS];

void perf_set_budget(perf_counter *counter, uint32_t cycles)
{
    const uint32_t mask = perf_port_mask();
    counter->budget = cycles;
    perf_update_limit(counter);
    perf_port_unmask(mask);
}

void perf_set_enabled(perf_counter *counter, bool enabled)
{
    const uint32_t mask = perf_port_mask();
    counter->open = (uint16_t)(counter->open % PERF_OPEN_DISABLED + (enabled ? 0 : PERF_OPEN_DISABLED));
    perf_port_unmask(mask);
}

/* Null if there is no such counter and none can be made. */
static perf_counter *perf_counter_named(perf_core *core, const char *name, unsigned kind)
{
    perf_counter *const counter = name != NULL ? perf_find_copying(core, name, perf_name_length(name), kind) : NULL;
    return counter != &core->refused ? counter : NULL;
}

int PERF_SetBudget(const char *name, uint32_t cycles)
{
    PERF_HOLD_THREADS();
    perf_counter *const counter = perf_counter_named(perf_this_core(), name, PERF_KIND_CODE);
    if (counter != NULL) {
        perf_set_budget(counter, cycles);
    }
    PERF_RELEASE_THREADS();
    return counter != NULL ? 0 : -1;
}

int PERF_SetEnabled(const char *name, bool enabled)
{
    PERF_HOLD_THREADS();
    perf_counter *const counter = perf_counter_named(perf_this_core(), name, PERF_KIND_CODE);
    if (counter != NULL) {
        perf_set_enabled(counter, enabled);
    }
    PERF_RELEASE_THREADS();
    return counter != NULL ? 0 : -1;
}

static void perf_add_totals(perf_totals *to, const perf_totals *part)
{
    to->calls += part->calls;
    to->sum += part->sum;
    to->inner += part->inner;
    to->recursive += part->recursive;
    to->not_net += part->not_net;
    to->min = part->min < to->min ? part->min : to->min;
    to->max = part->max > to->max ? part->max : to->max;
    if (part->recent_min <= part->recent_max) {
        if (part->recent_min < to->recent_min || to->recent_min > to->recent_max) {
            to->recent_min = part->recent_min;
        }
        to->recent_max = part->recent_max > to->recent_max ? part->recent_max : to->recent_max;
    }
}

static perf_totals *perf_add_retired(unsigned key, perf_report *report, perf_totals *none)
{
    if (key >= PERF_MAX_COUNTERS) {
        return none;
    }
    perf_report *const retired = &perf_retirees[PERF_THIS_CORE][key];
    if (retired->totals.calls == 0) {
        return none;
    }
    perf_add_totals(&report->totals, &retired->totals);
    report->misses += retired->misses;
    return &retired->totals;
}

static void perf_retire(perf_counter *counter, perf_report *retired)
{
    const uint32_t mask = perf_port_mask();
    if (retired->totals.calls == 0) {
        retired->totals.min = UINT64_MAX;
        perf_forget_recent(&retired->totals);
    }
    perf_fold_recent(&counter->totals);
    perf_add_totals(&retired->totals, &counter->totals);
    retired->misses += perf_misses(counter);
#if PERF_EVENT_COUNTERS
    uint64_t events[1 + PERF_EVENT_KINDS];
    perf_copy(events, counter->events, sizeof events);
    perf_clear_figures(counter);
    perf_copy(counter->events, events, sizeof events);
#else
    perf_clear_figures(counter);
#endif
    perf_port_unmask(mask);
}

void perf_reset(perf_core *core, perf_counter *counter)
{
    perf_report *const retirees = perf_retirees[PERF_THIS_CORE];
    /* A boot's first reset clears what the boot before retired. A reset that interrupts it does all of that itself. */
    for (unsigned key = 0; key < PERF_MAX_COUNTERS && core->add_retired == NULL; key++) {
        const uint32_t mask = perf_port_mask();
        if (core->add_retired == NULL) {
            perf_clear(&retirees[key], sizeof *retirees);
        }
        perf_port_unmask(mask);
    }
    core->add_retired = perf_add_retired;
    for (unsigned key = 0; key < core->counter_count; key++) {
        if (counter == NULL || counter == &core->counters[key]) {
            perf_retire(&core->counters[key], &retirees[key]);
        }
    }
    const uint64_t now = perf_now(core);
    const uint32_t mask = perf_port_mask();
    core->status.resets++;
    core->reset_at = counter == NULL ? now - core->origin : core->reset_at;
    perf_port_unmask(mask);
}

void PERF_Reset(const char *name)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    perf_counter *const counter = name != NULL ? perf_find(core, name, perf_name_length(name), PERF_ONLY_FIND) : NULL;
    if (counter != &core->refused) {
        perf_reset(core, counter);
    }
    PERF_RELEASE_THREADS();
}

#endif
