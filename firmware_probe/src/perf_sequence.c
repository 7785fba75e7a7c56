/* Sequences and their stages. A sequence belongs to the task or thread that started it, and they may nest. A task that
 * has none carries on the latest of the main loop, or else the latest of any task on its core.
 *
 * A core takes places only from its own table. A task that has changed cores still finds and frees its place there. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_names.h"
#include "perf_record.h"
#include "perf_report.h"

enum { PERF_SEQUENCES_PER_TASK = 4 };

typedef struct {
    perf_instant start;
    perf_instant last_mark;
    perf_counter *counter; /* Null if its name was refused. */
    uint16_t refused;      /* Sequences inside it that found no room, whose stops are still to come. */
    perf_id owner;
    volatile uint8_t depth; /* From 1 among its owner's; 0 in a free place. */
} perf_sequence;

typedef struct {
    perf_part part;
    unsigned refused; /* The same for a task that has no open sequence. */
    perf_sequence places[PERF_MAX_SEQUENCES];
} perf_sequences;

static perf_sequences perf_core_sequences[PERF_CORES];

static bool perf_put_open_sequence(perf_core *core, unsigned item)
{
    if (item == PERF_MAX_SEQUENCES) {
        return false;
    }
    const perf_sequence *const sequence = &perf_core_sequences[PERF_THIS_CORE].places[item];
    const uint32_t mask = perf_port_mask();
    const perf_counter *const counter = sequence->depth != 0 ? sequence->counter : NULL;
    const uint64_t start = sequence->start.time;
    perf_port_unmask(mask);
    if (counter != NULL) {
        perf_put_open_span(core, counter->timing.id, 0, start);
    }
    return true;
}

static const perf_part_calls perf_sequence_calls = {perf_put_open_sequence, NULL, NULL};

/* Call masked. */
static perf_id perf_running_task(perf_core *core)
{
    const perf_stack *const stack = perf_thread_stack(perf_this_processor(core));
    return stack->top != NULL ? (perf_id)(perf_place(stack, stack->top + 1) >> PERF_OFFSET_BITS) : 0;
}

/* The owner's innermost sequence, or null. Each core has a main loop of its own. Call masked. */
static perf_sequence *perf_innermost(perf_id owner)
{
    perf_sequence *found = NULL;
    for (unsigned index = 0; index < PERF_CORES; index++) {
        perf_sequence *sequence = perf_core_sequences[index].places;
        for (unsigned left = owner != 0 || index == PERF_THIS_CORE ? PERF_MAX_SEQUENCES : 0; left != 0; left--) {
            if (sequence->depth > (found != NULL ? found->depth : 0) && sequence->owner == owner) {
                found = sequence;
            }
            sequence++;
        }
    }
    return found;
}

/* Call masked. */
static perf_sequence *perf_present_sequence(perf_core *core)
{
    perf_sequence *found = perf_innermost(perf_running_task(core));
    found = found != NULL ? found : perf_innermost(0);
    if (found != NULL) {
        return found;
    }
    perf_sequence *const places = perf_core_sequences[PERF_THIS_CORE].places;
    for (perf_sequence *sequence = places; sequence != places + PERF_MAX_SEQUENCES; sequence++) {
        if (sequence->depth != 0 && (found == NULL || sequence->start.time >= found->start.time)) {
            found = sequence;
        }
    }
    return found != NULL ? perf_innermost(found->owner) : NULL;
}

static void perf_copy_instant(perf_instant *to, const perf_instant *from)
{
    to->time = from->time;
    to->reading = from->reading;
    to->core = from->core;
}

/* A sequence that its owner has open already was given up, on an error path say, and ends with those inside it.
 * Call masked. */
static void perf_give_up(perf_id owner, const perf_counter *counter)
{
    for (unsigned index = 0; index < PERF_CORES * PERF_MAX_SEQUENCES; index++) {
        const perf_sequence *const open =
            &perf_core_sequences[index / PERF_MAX_SEQUENCES].places[index % PERF_MAX_SEQUENCES];
        const bool mine = open->owner == owner && (owner != 0 || index / PERF_MAX_SEQUENCES == PERF_THIS_CORE);
        if (open->depth != 0 && mine && open->counter != NULL &&
            perf_has_name(open->counter, counter->name, counter->name_length)) {
            while (open->depth != 0) {
                perf_innermost(owner)->depth = 0;
            }
        }
    }
}

/* Returns false if there is no room. Call masked. */
static bool perf_open_sequence(perf_core *core, perf_counter *counter)
{
    perf_sequences *const sequences = &perf_core_sequences[PERF_THIS_CORE];
    const perf_id owner = perf_running_task(core);
    if (counter != NULL) {
        perf_give_up(owner, counter);
    }
    perf_sequence *const outer = perf_innermost(owner);
    const unsigned depth = outer != NULL ? outer->depth + 1u : 1;
    perf_sequence *place = sequences->places;
    while (place != sequences->places + PERF_MAX_SEQUENCES && place->depth != 0) {
        place++;
    }
    if (outer != NULL && (depth > PERF_SEQUENCES_PER_TASK || place == sequences->places + PERF_MAX_SEQUENCES)) {
        outer->refused++;
        return false;
    }
    if (place == sequences->places + PERF_MAX_SEQUENCES) {
        sequences->refused++;
        return false;
    }
    perf_take_instant(core, &place->start);
    perf_copy_instant(&place->last_mark, &place->start);
    place->counter = counter;
    place->refused = 0;
    place->owner = owner;
    PERF_SHARE_WITH_CORES();
    place->depth = (uint8_t)depth;
    return true;
}

void perf_sequence_start(const char *name)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_counter *const counter = perf_find_copying(core, name, PERF_KIND_SEQUENCE);
    perf_settle_kind(core, counter, PERF_KIND_SEQUENCE);
    perf_add_part(core, &perf_core_sequences[PERF_THIS_CORE].part, &perf_sequence_calls);
    const uint32_t mask = perf_port_mask();
    if (!perf_open_sequence(core, counter) && counter != NULL) {
        perf_note_lost_start(core, PERF_FAULT_TOO_DEEP, counter);
    }
    perf_port_unmask(mask);
    PERF_RELEASE();
}

/* Ends a stage of the present sequence, or with null the sequence itself. */
static void perf_mark_sequence(const char *stage)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    unsigned *const refused_first = &perf_core_sequences[PERF_THIS_CORE].refused;
    perf_counter *counter = NULL;
    perf_instant start;
    perf_instant now;
    /* Never used, but with link-time optimisation GCC cannot see that, and warns. */
    start.time = 0;
    start.core = 0;
    start.reading = 0;
    const uint32_t mask = perf_port_mask();
    perf_take_instant(core, &now);
    const bool was_refused = *refused_first != 0 && perf_innermost(perf_running_task(core)) == NULL;
    perf_sequence *const sequence = was_refused ? NULL : perf_present_sequence(core);
    if (was_refused) {
        *refused_first -= stage == NULL;
    } else if (sequence != NULL && sequence->refused != 0) {
        sequence->refused = (uint16_t)(sequence->refused - (stage == NULL));
    } else if (sequence != NULL) {
        counter = sequence->counter;
        perf_copy_instant(&start, stage != NULL ? &sequence->last_mark : &sequence->start);
        perf_copy_instant(&sequence->last_mark, &now);
        PERF_SHARE_WITH_CORES();
        sequence->depth = stage != NULL ? sequence->depth : 0;
    }
    perf_port_unmask(mask);

    if (sequence == NULL && !was_refused) {
        const char *const name = stage != NULL ? stage : "PERF_SEQUENCE_STOP";
        perf_note_fault_copying(core, PERF_FAULT_STOP_WITHOUT_START, name, perf_name_length(name));
    } else if (perf_is_enabled(counter)) {
        counter = stage != NULL            ? perf_find_stage(core, counter, stage)
                  : start.core != now.core ? perf_find_same(core, counter)
                                           : counter;
        perf_record_between(core, counter, &start, &now);
    }
    PERF_RELEASE();
}

void perf_sequence_stage(const char *name)
{
    if (name != NULL) {
        perf_mark_sequence(name);
    }
}

void perf_sequence_stop(void)
{
    perf_mark_sequence(NULL);
}

#endif
