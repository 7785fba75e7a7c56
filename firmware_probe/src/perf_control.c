/* The host's figures carry on through a reset. So a reset only notes a counter's sums, for the board's own queries to
 * subtract, and moves its extremes aside, where the reports still find them. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_control.h"
#include "perf_names.h"

typedef struct {
    perf_part part;
    uint64_t all_at; /* When all counters were last reset. */
    uint64_t figures[PERF_MAX_COUNTERS][PERF_REPORT_FIELDS];
} perf_resets;

static perf_resets perf_core_resets[PERF_CORES];

/* Reached only through perf_reset, so that a program that never resets does not pay for the table. */
static perf_resets *perf_resets_in_use;

void perf_set_budget(perf_core *core, perf_counter *counter, uint32_t ticks)
{
    const uint32_t mask = perf_port_mask();
    counter->timing.budget = ticks;
    perf_update_limit(core, &counter->timing);
    perf_port_unmask(mask);
    perf_set_due(core, counter, PERF_REPORT_DUE);
}

void perf_set_enabled(perf_counter *counter, bool enabled)
{
    const uint32_t mask = perf_port_mask();
    counter->open = (perf_open_count)(counter->open % PERF_DISABLED + (enabled ? 0 : PERF_DISABLED));
    counter->state |= PERF_REPORT_DUE;
    perf_port_unmask(mask);
}

/* Null if there is no such counter and none can be made. */
static perf_counter *perf_counter_named(perf_core *core, const char *name)
{
    return name != NULL ? perf_find_copying(core, name, PERF_KIND_CODE) : NULL;
}

static void perf_flag_refused_budget(perf_core *core)
{
    const uint32_t mask = perf_port_mask();
    core->health.status[PERF_STATUS_FLAGS] |= PERF_FLAG_BUDGET_REFUSED;
    perf_port_unmask(mask);
}

/* Budgets last through PERF_Init, and so must the lack of one. */
static const perf_part_calls perf_refused_budget_calls = {NULL, NULL, perf_flag_refused_budget};

void perf_note_refused_budget(perf_core *core)
{
    static perf_part parts[PERF_CORES];
    perf_add_part(core, &parts[PERF_THIS_CORE], &perf_refused_budget_calls);
    perf_flag_refused_budget(core);
}

int PERF_SetBudget(const char *name, uint32_t cycles)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_counter *const counter = perf_counter_named(core, name);
    if (counter != NULL && counter->timing.budget != cycles) {
        perf_set_budget(core, counter, cycles);
    } else if (counter == NULL && name != NULL && cycles != 0) {
        perf_note_refused_budget(core);
    }
    PERF_RELEASE();
    return counter != NULL ? 0 : -1;
}

int PERF_SetEnabled(const char *name, bool enabled)
{
    PERF_HOLD();
    perf_counter *const counter = perf_counter_named(perf_this_core(), name);
    if (counter != NULL) {
        perf_set_enabled(counter, enabled);
    }
    PERF_RELEASE();
    return counter != NULL ? 0 : -1;
}

/* `range` and `other` are each a min and a max. */
static void perf_widen(uint64_t *range, const uint64_t *other)
{
    range[0] = other[0] < range[0] ? other[0] : range[0];
    range[1] = other[1] > range[1] ? other[1] : range[1];
}

static void perf_add_reset_extremes(const perf_timing *timing, uint64_t *report)
{
    uint64_t *const before =
        timing->id <= PERF_MAX_COUNTERS ? perf_core_resets[PERF_THIS_CORE].figures[timing->id - 1] : NULL;
    if (before != NULL && before[PERF_REPORT_CALLS] != 0) {
        perf_widen(report + PERF_REPORT_RECENT_MIN, before + PERF_REPORT_RECENT_MIN);
        perf_widen(report + PERF_REPORT_EARLIER_MIN, before + PERF_REPORT_EARLIER_MIN);
        before[PERF_REPORT_RECENT_MIN] = PERF_LONGEST;
        before[PERF_REPORT_RECENT_MAX] = 0;
    }
}

static void perf_reset_counter(perf_core *core, perf_counter *counter)
{
    perf_timing *const timing = &counter->timing;
    uint64_t *const before = perf_core_resets[PERF_THIS_CORE].figures[timing->id - 1];
    uint64_t report[PERF_REPORT_FIELDS];
    const uint32_t mask = perf_port_mask();
    if (perf_has_recent_calls(timing)) {
        counter->state |= PERF_REPORT_DUE;
    }
    perf_read_figures(timing, report);
    perf_add_reset_extremes(timing, report);
    perf_widen(report + PERF_REPORT_EARLIER_MIN, report + PERF_REPORT_RECENT_MIN);
    for (unsigned field = 0; field < PERF_REPORT_FIELDS; field++) {
        before[field] = report[field];
    }
    perf_forget_extremes(timing, PERF_RECENT_MIN);
    perf_forget_extremes(timing, PERF_EARLIER_MIN);
#if PERF_HISTORY_SIZE > 0
    perf_clear(counter->history, sizeof counter->history);
#endif
    core->resets++;
    perf_port_unmask(mask);
    perf_update_limit(core, timing);
}

static void perf_forget_resets(perf_core *core)
{
    perf_resets *const resets = &perf_core_resets[core - perf_cores];
    perf_clear(resets->figures, sizeof resets->figures);
}

static const perf_part_calls perf_reset_calls = {NULL, NULL, perf_forget_resets};

void perf_reset(perf_core *core, perf_counter *counter)
{
    perf_resets *const resets = &perf_core_resets[PERF_THIS_CORE];
    perf_resets_in_use = perf_core_resets;
    core->add_reset_extremes = perf_add_reset_extremes;
    perf_add_part(core, &resets->part, &perf_reset_calls);
    for (unsigned key = 0; key < core->counter_count; key++) {
        if (counter == NULL || counter == &core->counters[key]) {
            perf_reset_counter(core, &core->counters[key]);
        }
    }
    const uint64_t now = core->hertz != 0 ? perf_now(core) : 0;
    const uint32_t mask = perf_port_mask();
    perf_count_events(&core->health.status[PERF_STATUS_RESETS], 1);
    resets->all_at = counter == NULL ? now : resets->all_at;
    perf_port_unmask(mask);
}

void PERF_Reset(const char *name)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_counter *const counter = name != NULL ? perf_find(core, name, perf_name_length(name), PERF_ONLY_FIND) : NULL;
    if (name == NULL || counter != NULL) {
        perf_reset(core, counter);
    }
    PERF_RELEASE();
}

void perf_read_since_reset(perf_counter *counter, uint64_t *report)
{
    perf_read_figures(&counter->timing, report);
    for (unsigned field = 0; perf_resets_in_use != NULL && field < PERF_REPORT_FIELDS; field++) {
        if (field < PERF_REPORT_RECENT_MIN || field > PERF_REPORT_EARLIER_MAX) {
            report[field] -= perf_resets_in_use[PERF_THIS_CORE].figures[counter->timing.id - 1][field];
        }
    }
}

uint64_t perf_ticks_since_reset(perf_core *core)
{
    const uint64_t reset_at = perf_resets_in_use != NULL ? perf_resets_in_use[PERF_THIS_CORE].all_at : 0;
    return core->hertz == 0 ? 0 : perf_now(core) - (reset_at > core->origin ? reset_at : core->origin);
}

#endif
