/* Latencies: spans that start in one context and stop in another, and so are on no stack. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_span.h"
#include "perf_stream.h"

typedef struct {
    perf_counter *counter; /* Null in a free place. */
    uint64_t start;
} perf_latency;

static perf_latency perf_latencies[PERF_CORES][PERF_MAX_LATENCIES];

static bool perf_put_open_latency(perf_core *core, unsigned item)
{
    if (item == PERF_MAX_LATENCIES) {
        return false;
    }
    const uint32_t mask = perf_port_mask();
    const perf_counter *const counter = perf_latencies[PERF_THIS_CORE][item].counter;
    const uint64_t start = perf_latencies[PERF_THIS_CORE][item].start;
    perf_port_unmask(mask);
    if (counter != NULL) {
        perf_put_open_span(core, counter, 0, start);
    }
    return true;
}

/* Call masked. */
static perf_latency *perf_find_latency(perf_core *core, const perf_counter *counter)
{
    perf_latency *const latencies = perf_latencies[PERF_THIS_CORE];
    if (core->sections[PERF_SECTION_LATENCIES] == NULL) {
        perf_clear(latencies, sizeof perf_latencies[0]);
        core->sections[PERF_SECTION_LATENCIES] = perf_put_open_latency;
    }
    for (perf_latency *latency = latencies; latency != latencies + PERF_MAX_LATENCIES; latency++) {
        if (latency->counter == counter) {
            return latency;
        }
    }
    return NULL;
}

void perf_latency_start(perf_site *site, const char *name)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    perf_counter *const counter = perf_resolve_as(core, site, name, PERF_KIND_LATENCY);
    const uint64_t now = perf_now(core);
    bool room = true;
    const uint32_t mask = perf_port_mask();
    if (counter->open < PERF_OPEN_DISABLED && perf_find_latency(core, counter) == NULL) {
        perf_latency *const latency = perf_find_latency(core, NULL);
        room = latency != NULL;
        if (room) {
            latency->counter = counter;
            latency->start = now;
        } else {
            counter->skipped = 1;
        }
    }
    perf_port_unmask(mask);
    if (!room) {
        perf_note_fault(core, PERF_FAULT_TOO_DEEP, counter);
    }
    PERF_RELEASE_THREADS();
}

void perf_latency_stop(perf_site *site, const char *name)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    const uint64_t now = perf_now(core);
    perf_counter *const counter = perf_resolve(core, site, name, PERF_ONLY_FIND);
    const uint32_t mask = perf_port_mask();
    perf_latency *const latency = perf_find_latency(core, counter);
    const uint64_t start = latency != NULL ? latency->start : 0;
    /* If an interrupt has started it since `now`, it is left for the next stop. */
    const bool ends = latency != NULL && start <= now;
    if (ends) {
        latency->counter = NULL;
    }
    const bool skipped = latency == NULL && counter != &core->refused && counter->skipped != 0;
    if (skipped) {
        counter->skipped = 0;
    }
    perf_port_unmask(mask);
    const bool unknown = counter == &core->refused && core->counter_count < PERF_MAX_COUNTERS;
    if (ends) {
        perf_record_elapsed(core, counter, start, now);
    } else if (unknown || (!skipped && counter->open < PERF_OPEN_DISABLED)) {
        perf_note_fault_copying(core, PERF_FAULT_STOP_WITHOUT_START, name, perf_name_length(name));
    }
    PERF_RELEASE_THREADS();
}

#endif
