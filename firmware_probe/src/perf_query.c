#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_query.h"

static void perf_read_figures(const perf_counter *counter, perf_figures *figures)
{
    perf_totals totals;
    const uint32_t mask = perf_port_mask();
    perf_copy(&totals, &counter->totals, sizeof totals);
#if PERF_HISTORY_SIZE > 0
    perf_copy(figures->history, counter->history, sizeof figures->history);
#endif
    figures->misses = perf_misses(counter);
    perf_port_unmask(mask);
    perf_fold_recent(&totals);
    figures->name = counter->name;
    figures->name_length = counter->name_length;
    figures->kind = (perf_kind)counter->kind;
    figures->enabled = counter->open < PERF_OPEN_DISABLED;
    figures->budget = counter->budget;
    figures->calls = totals.calls;
    figures->sum = totals.sum;
    figures->total = totals.sum - totals.recursive;
    figures->net = totals.sum - totals.not_net;
    figures->self = totals.sum - totals.inner;
    figures->min = totals.calls != 0 ? totals.min : 0;
    figures->max = totals.max;
}

bool perf_query_counter(unsigned index, perf_figures *figures)
{
    const perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    const bool exists = index < core->counter_count;
    if (exists) {
        perf_read_figures(&core->counters[index], figures);
    }
    PERF_RELEASE_THREADS();
    return exists;
}

bool perf_query_named(const char *name, perf_figures *figures)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    const perf_counter *const counter = perf_find(core, name, perf_name_length(name), PERF_ONLY_FIND);
    const bool exists = name != NULL && counter != &core->refused;
    if (exists) {
        perf_read_figures(counter, figures);
    }
    PERF_RELEASE_THREADS();
    return exists;
}

uint32_t perf_query_hertz(void)
{
    return perf_this_core()->status.hertz;
}

uint64_t perf_query_observed(void)
{
    perf_core *const core = perf_this_core();
    const uint32_t mask = perf_port_mask();
    const uint64_t ticks = perf_now(core) - core->origin - core->reset_at;
    perf_port_unmask(mask);
    return ticks;
}

int PERF_GetCycles(const char *name, uint32_t *mean)
{
    perf_figures figures;
    if (mean == NULL || !perf_query_named(name, &figures) || figures.calls == 0) {
        return -1;
    }
    const uint64_t exact = figures.sum / figures.calls;
    *mean = exact < UINT32_MAX ? (uint32_t)exact : UINT32_MAX;
    return 0;
}

#endif
