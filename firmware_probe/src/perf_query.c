#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_control.h"
#include "perf_query.h"

static void perf_fill_figures(perf_counter *counter, perf_figures *figures)
{
    uint64_t report[PERF_REPORT_FIELDS];
    const uint32_t mask = perf_port_mask();
    perf_read_since_reset(counter, report);
#if PERF_HISTORY_SIZE > 0
    /* The counter's own order follows its calls since PERF_Init. */
    const uint64_t calls = (uint64_t)counter->timing.calls_high << 32 | counter->timing.calls;
    const unsigned turned = (unsigned)((calls - report[PERF_REPORT_CALLS]) % PERF_HISTORY_SIZE);
    for (unsigned index = 0; index < PERF_HISTORY_SIZE; index++) {
        figures->history[index] = counter->history[(index + turned) % PERF_HISTORY_SIZE];
    }
#endif
    perf_port_unmask(mask);
    const uint64_t *const extremes = report + PERF_REPORT_RECENT_MIN;
    const bool recent_is_least = extremes[PERF_RECENT_MIN] < extremes[PERF_EARLIER_MIN];
    const bool recent_is_most = extremes[PERF_RECENT_MAX] > extremes[PERF_EARLIER_MAX];
    figures->name = counter->name;
    figures->name_length = counter->name_length;
    figures->kind = perf_kind_of(counter);
    figures->enabled = perf_is_enabled(counter);
    figures->budget = counter->timing.budget;
    figures->calls = report[PERF_REPORT_CALLS];
    figures->sum = report[PERF_REPORT_SUM];
    figures->total = figures->sum - report[PERF_REPORT_RECURSIVE];
    figures->net = figures->sum - report[PERF_REPORT_NOT_NET];
    figures->self = figures->sum - report[PERF_REPORT_NOT_SELF];
    figures->min = figures->calls != 0 ? extremes[recent_is_least ? PERF_RECENT_MIN : PERF_EARLIER_MIN] : 0;
    figures->max = extremes[recent_is_most ? PERF_RECENT_MAX : PERF_EARLIER_MAX];
    figures->misses = report[PERF_REPORT_MISSES];
}

bool perf_query_counter(unsigned index, perf_figures *figures)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    const bool exists = index < core->counter_count;
    if (exists) {
        perf_fill_figures(&core->counters[index], figures);
    }
    PERF_RELEASE();
    return exists;
}

bool perf_query_named(const char *name, perf_figures *figures)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_counter *const counter = perf_find(core, name, perf_name_length(name), PERF_ONLY_FIND);
    const bool exists = name != NULL && counter != NULL;
    if (exists) {
        perf_fill_figures(counter, figures);
    }
    PERF_RELEASE();
    return exists;
}

uint32_t perf_query_hertz(void)
{
    return perf_this_core()->hertz;
}

uint64_t perf_query_observed(void)
{
    const uint32_t mask = perf_port_mask();
    const uint64_t ticks = perf_ticks_since_reset(perf_this_core());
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
