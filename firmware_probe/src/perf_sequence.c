/* Sequences and their stages. They belong to the core, not to a context, and may nest. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_span.h"
#include "perf_stream.h"

enum { PERF_MAX_SEQUENCES = 4 };

typedef struct {
    perf_counter *counter;
    uint64_t start;
    uint64_t last_mark;
} perf_sequence;

typedef struct {
    unsigned depth; /* Past PERF_MAX_SEQUENCES it counts those that found no room. */
    perf_sequence open[PERF_MAX_SEQUENCES];
} perf_sequences;

static perf_sequences perf_core_sequences[PERF_CORES];

static bool perf_put_open_sequence(perf_core *core, unsigned item)
{
    const perf_sequences *const sequences = &perf_core_sequences[PERF_THIS_CORE];
    if (item >= sequences->depth || item == PERF_MAX_SEQUENCES) {
        return false;
    }
    const uint32_t mask = perf_port_mask();
    const perf_counter *const counter = sequences->open[item].counter;
    const uint64_t start = sequences->open[item].start;
    perf_port_unmask(mask);
    if (counter != &core->refused) {
        perf_put_open_span(core, counter, 0, start);
    }
    return true;
}

/* Call masked. */
static perf_sequences *perf_sequences_of(perf_core *core)
{
    perf_sequences *const sequences = &perf_core_sequences[PERF_THIS_CORE];
    if (core->sections[PERF_SECTION_SEQUENCES] == NULL) {
        sequences->depth = 0;
        core->sections[PERF_SECTION_SEQUENCES] = perf_put_open_sequence;
    }
    return sequences;
}

void perf_sequence_start(const char *name)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    perf_counter *const counter = perf_find_copying(core, name, perf_name_length(name), PERF_KIND_SEQUENCE);
    const uint64_t now = perf_now(core);
    const uint32_t mask = perf_port_mask();
    perf_sequences *const sequences = perf_sequences_of(core);
    /* One that is open already was given up, on an error path say, and begins again. */
    unsigned depth = sequences->depth;
    for (unsigned index = 0; index < depth && index < PERF_MAX_SEQUENCES; index++) {
        depth = sequences->open[index].counter == counter && counter != &core->refused ? index : depth;
    }
    if (depth < PERF_MAX_SEQUENCES) {
        sequences->open[depth].counter = counter;
        sequences->open[depth].start = now;
        sequences->open[depth].last_mark = now;
    }
    sequences->depth = depth + 1;
    perf_port_unmask(mask);
    if (depth >= PERF_MAX_SEQUENCES) {
        perf_note_fault_copying(core, PERF_FAULT_TOO_DEEP, name, perf_name_length(name));
    }
    PERF_RELEASE_THREADS();
}

/* Marks the latest sequence, or stops it. Returns whether the time since `*start` is to be counted. */
static bool perf_mark_sequence(perf_core *core, const char *stage, perf_counter **counter, uint64_t *start,
                               uint64_t *end)
{
    const uint32_t mask = perf_port_mask();
    perf_sequences *const sequences = perf_sequences_of(core);
    const unsigned depth = sequences->depth;
    const bool known = depth - 1 < PERF_MAX_SEQUENCES;
    if (known) {
        perf_sequence *const sequence = &sequences->open[depth - 1];
        const uint32_t reading = perf_port_clock();
        *counter = sequence->counter;
        *start = stage != NULL ? sequence->last_mark : sequence->start;
        *end = perf_widen_fresh(core, reading);
        sequence->last_mark = *end;
    }
    sequences->depth -= stage == NULL && depth != 0;
    perf_port_unmask(mask);
    if (depth == 0) {
        const char *const name = stage != NULL ? stage : "PERF_SEQUENCE_STOP";
        perf_note_fault_copying(core, PERF_FAULT_STOP_WITHOUT_START, name, perf_name_length(name));
    }
    return known && (*counter)->open < PERF_OPEN_DISABLED;
}

void perf_sequence_stage(const char *name)
{
    perf_core *const core = perf_this_core();
    perf_counter *sequence = NULL;
    uint64_t start = 0;
    uint64_t end = 0;
    PERF_HOLD_THREADS();
    if (name != NULL && perf_mark_sequence(core, name, &sequence, &start, &end)) {
        char joined[PERF_WIRE_MAX_NAME];
        unsigned length = 0;
        for (; length < sequence->name_length && length < sizeof joined - 1; length++) {
            joined[length] = sequence->name[length];
        }
        joined[length++] = '/';
        while (*name != '\0' && length < sizeof joined) {
            joined[length++] = *name++;
        }
        perf_record_elapsed(core, perf_find_copying(core, joined, length, PERF_KIND_STAGE), start, end);
    }
    PERF_RELEASE_THREADS();
}

void perf_sequence_stop(void)
{
    perf_core *const core = perf_this_core();
    perf_counter *sequence = NULL;
    uint64_t start = 0;
    uint64_t end = 0;
    PERF_HOLD_THREADS();
    if (perf_mark_sequence(core, NULL, &sequence, &start, &end)) {
        perf_record_elapsed(core, sequence, start, end);
    }
    PERF_RELEASE_THREADS();
}

#endif
