#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_span.h"
#include "perf_stream.h"

perf_core perf_cores[PERF_CORES];

/* Volatile, or the compiler would turn the loops back into library calls. */
typedef volatile uint32_t PERF_MAY_ALIAS perf_word;

void perf_clear(void *memory, size_t size)
{
    for (perf_word *word = (perf_word *)memory; size != 0; size -= sizeof *word) {
        *word++ = 0;
    }
}

void perf_copy(void *to, const void *from, size_t size)
{
    const perf_word *source = (const perf_word *)from;
    for (perf_word *word = (perf_word *)to; size != 0; size -= sizeof *word) {
        *word++ = *source++;
    }
}

/* Times an empty span on the stand-in counter, through the calls that firmware makes. */
static uint32_t perf_measure_cost(perf_core *core)
{
    perf_site site;
    site.counter[PERF_THIS_CORE] = &core->refused;
    core->refused.open = 0;
    core->refused.limit = UINT32_MAX;
    const uint32_t before = perf_port_clock();
    perf_start(&site, NULL);
    perf_stop(&site, NULL);
    const uint32_t cost = perf_port_clock() - before;
    core->refused.open = PERF_OPEN_DISABLED;
    return cost;
}

int PERF_InitHz(uint32_t hertz)
{
    if (hertz == 0) {
        return -1;
    }
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    perf_clear(&core->length, offsetof(perf_core, refused) - offsetof(perf_core, length));
    for (perf_counter *counter = core->counters; counter != core->counters + PERF_MAX_COUNTERS; counter++) {
        counter->skipped = (uint16_t)(counter->skipped + counter->open % PERF_OPEN_DISABLED);
        counter->open &= PERF_OPEN_DISABLED;
        perf_clear_figures(counter);
    }
    core->status.hertz = hertz;
    core->status.clock_kind = PERF_PORT_CLOCK_KIND;
    core->status.max_counters = PERF_MAX_COUNTERS;
    core->sections[PERF_SECTION_CORE] = perf_put_core_item;
    core->sources[PERF_SOURCE_EVENTS] = NULL;
#if PERF_SPANS
    core->status.flags = PERF_STATUS_SPANS;
    core->sources[PERF_SOURCE_SPANS] = perf_pack_spans;
    core->ring = &core->rings[0];
    core->held = &core->rings[1];
#endif
    const bool has_clock = perf_start_clock();
    perf_make_flow(&core->flow, core->spans, PERF_MAX_DEPTH, 0);
    core->status.cost_per_span = perf_measure_cost(core);
#if PERF_SPANS
    perf_clear(core->rings, sizeof core->rings);
#endif
    core->origin = perf_now(core);

    PERF_RELEASE_THREADS();
    return has_clock ? 0 : -1;
}

int PERF_Init(uint32_t megahertz)
{
    return PERF_InitHz(megahertz <= UINT32_MAX / 1000000 ? megahertz * 1000000 : 0);
}

#endif
