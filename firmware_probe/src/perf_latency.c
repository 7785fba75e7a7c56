/* Latencies: spans that start in one context and stop in another, and so are on no stack. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_record.h"
#include "perf_report.h"

typedef struct {
    perf_part part;
    perf_id ids[PERF_MAX_LATENCIES]; /* 0 in a free place. */
    uint64_t starts[PERF_MAX_LATENCIES];
    /* By key: the starts that came while the latency was open, and whose stops may still follow. */
    uint8_t overrunning[PERF_MAX_COUNTERS];
    perf_event_count overruns;
    const perf_counter *overran; /* The latest. */
} perf_latencies;

static perf_latencies perf_core_latencies[PERF_CORES];

static bool perf_put_open_latency(perf_core *core, unsigned item)
{
    if (item >= PERF_MAX_LATENCIES) {
        const perf_latencies *const latencies = &perf_core_latencies[PERF_THIS_CORE];
        const perf_counter *const counter = latencies->overran;
        if (item == PERF_MAX_LATENCIES && counter != NULL) {
            perf_put_text_record(core, PERF_RECORD_FAULT, PERF_FAULT_OVERRUN, latencies->overruns, counter->name,
                                 counter->name_length);
        }
        return item == PERF_MAX_LATENCIES;
    }
    const uint32_t mask = perf_port_mask();
    const perf_id id = perf_core_latencies[PERF_THIS_CORE].ids[item];
    const uint64_t start = perf_core_latencies[PERF_THIS_CORE].starts[item];
    perf_port_unmask(mask);
    if (id != 0) {
        perf_put_open_span(core, id, 0, start);
    }
    return true;
}

static void perf_restart_latencies(perf_core *core)
{
    perf_core_latencies[core - perf_cores].overruns = 0;
}

static const perf_part_calls perf_latency_calls = {perf_put_open_latency, NULL, perf_restart_latencies};

/* Returns PERF_MAX_LATENCIES if there is none. Call masked. */
static unsigned perf_find_latency(const perf_latencies *latencies, perf_id id)
{
    unsigned index = 0;
    while (index < PERF_MAX_LATENCIES && latencies->ids[index] != id) {
        index++;
    }
    return index;
}

static void perf_open_latency(perf_core *core, perf_counter *counter)
{
    perf_latencies *const latencies = &perf_core_latencies[PERF_THIS_CORE];
    perf_add_part(core, &latencies->part, &perf_latency_calls);
    const uint64_t now = perf_now(core);
    const uint32_t mask = perf_port_mask();
    uint8_t *const overrunning = &latencies->overrunning[counter->timing.id - 1];
    if (perf_find_latency(latencies, counter->timing.id) != PERF_MAX_LATENCIES) {
        *overrunning = (uint8_t)(*overrunning + (*overrunning != UINT8_MAX));
    } else {
        const unsigned index = perf_find_latency(latencies, 0);
        if (index != PERF_MAX_LATENCIES) {
            latencies->ids[index] = counter->timing.id;
            latencies->starts[index] = now;
        } else {
            counter->skipped = 1;
            perf_note_lost_start(core, PERF_FAULT_TOO_DEEP, counter);
        }
    }
    perf_port_unmask(mask);
}

void perf_latency_start(perf_site *site, const char *name)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_counter *const counter = perf_resolve(core, site, name, PERF_KIND_LATENCY);
    perf_settle_kind(core, counter, PERF_KIND_LATENCY);
    if (perf_is_enabled(counter) && core->hertz != 0) {
        perf_open_latency(core, counter);
    }
    PERF_RELEASE();
}

/* Returns false if the stop had no start. */
static bool perf_close_latency(perf_core *core, perf_counter *counter, const perf_instant *now)
{
    perf_latencies *const latencies = &perf_core_latencies[PERF_THIS_CORE];
    perf_instant start = {0, 0, now->core};
    const uint32_t mask = perf_port_mask();
    const unsigned index = perf_find_latency(latencies, counter->timing.id);
    /* If an interrupt has started it since `now`, it is left for the next stop. */
    const bool ends = index != PERF_MAX_LATENCIES && latencies->starts[index] <= now->time;
    const bool skipped = index == PERF_MAX_LATENCIES && counter->skipped != 0;
    uint8_t *const overrunning = &latencies->overrunning[counter->timing.id - 1];
    const bool overran = index == PERF_MAX_LATENCIES && !skipped && *overrunning != 0;
    if (ends) {
        start.time = latencies->starts[index];
        latencies->ids[index] = 0;
    } else if (skipped) {
        counter->skipped = 0;
    } else if (overran) {
        --*overrunning;
        perf_count_events(&latencies->overruns, 1);
        latencies->overran = counter;
    }
    perf_port_unmask(mask);
    if (ends) {
        perf_record_between(core, counter, &start, now);
    }
    return ends || skipped || overran || !perf_is_enabled(counter);
}

void perf_latency_stop(perf_site *site, const char *name)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_instant now;
    perf_take_instant(core, &now);
    perf_counter *const counter = perf_resolve(core, site, name, PERF_ONLY_FIND);
    if (counter != NULL && !perf_close_latency(core, counter, &now)) {
        perf_note_fault(core, PERF_FAULT_STOP_WITHOUT_START, name, perf_name_length(name));
    }
    PERF_RELEASE();
}

#endif
