/* Spans whose names need work first: those made at run time, macro arguments, and the signatures of functions. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_counter.h"
#include "perf_span.h"
#include "perf_spelling.h"

typedef struct {
    unsigned used;
    char bytes[PERF_NAME_POOL_SIZE];
} perf_name_pool;

static perf_name_pool perf_name_pools[PERF_CORES];

/* Unmasked: at worst two offenders at once mix their names. */
static void perf_name_stand_in(perf_core *core, perf_fault_kind kind, const char *name, unsigned length)
{
    static char copies[PERF_CORES][PERF_FAULT_KINDS][PERF_DEFAULT(32, PERF_WIRE_MAX_NAME)];
    char *const copy = copies[PERF_THIS_CORE][kind];
    length = length < sizeof copies[0][0] ? length : (unsigned)sizeof copies[0][0];
    for (unsigned at = 0; at < length; at++) {
        ((volatile char *)copy)[at] = name[at];
    }
    core->refused.name = copy;
    core->refused.name_length = (uint8_t)length;
}

void perf_note_fault_copying(perf_core *core, perf_fault_kind kind, const char *name, unsigned length)
{
    perf_name_stand_in(core, kind, name, length);
    perf_note_fault(core, kind, &core->refused);
}

perf_counter *perf_find_copying(perf_core *core, const char *name, unsigned length, unsigned kind)
{
    perf_counter *counter = perf_find(core, name, length, PERF_ONLY_FIND);
    if (kind == PERF_ONLY_FIND) {
        /* The stop of a refused start is no fault. */
        if (counter == &core->refused && counter->skipped == 0) {
            perf_name_stand_in(core, PERF_FAULT_STOP_WITHOUT_START, name, length);
        }
        return counter;
    }
    if (counter != &core->refused) {
        if (kind != PERF_KIND_CODE) {
            perf_settle_kind(core, counter, kind);
        }
        return counter;
    }
    perf_fault_kind fault = PERF_FAULT_TOO_MANY_COUNTERS;
    if (core->counter_count < PERF_MAX_COUNTERS) {
        perf_name_pool *const pool = &perf_name_pools[PERF_THIS_CORE];
        const uint32_t mask = perf_port_mask();
        volatile char *const copy = pool->bytes + pool->used;
        const bool fits = length <= sizeof pool->bytes - pool->used;
        pool->used += fits ? length : 0;
        perf_port_unmask(mask);
        if (fits) {
            for (unsigned at = 0; at < length; at++) {
                copy[at] = name[at];
            }
            counter = perf_find(core, (const char *)(uintptr_t)copy, length, kind);
        } else {
            fault = PERF_FAULT_NAME_POOL_FULL;
        }
    }
    if (counter == &core->refused) {
        perf_note_fault_copying(core, fault, name, length);
    }
    return counter;
}

static void perf_note_now(perf_core *core, perf_moment *moment)
{
    const uint32_t mask = perf_port_mask();
    perf_note_moment(core, moment, perf_port_clock());
    perf_port_unmask(mask);
}

/* Returns whether the span opened; `started` is for its stop either way. */
static bool perf_start_copying(const char *name, perf_site *started)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    perf_counter *const counter = perf_find_copying(core, name, perf_name_length(name), PERF_KIND_CODE);
    started->counter[PERF_THIS_CORE] = counter;
    const bool opened = perf_open_span(core, counter);
    PERF_RELEASE_THREADS();
    return opened;
}

int PERF_Start(const char *name)
{
    perf_site started;
    return name != NULL && perf_start_copying(name, &started) ? 0 : -1;
}

int PERF_Stop(const char *name)
{
    if (name == NULL) {
        return -1;
    }
    perf_core *const core = perf_this_core();
    perf_moment moment;
    PERF_HOLD_THREADS();
    perf_note_now(core, &moment);
    perf_counter *const counter = perf_find_copying(core, name, perf_name_length(name), PERF_ONLY_FIND);
    const bool counted = perf_close_span(core, counter, &moment);
    PERF_RELEASE_THREADS();
    return counted ? 0 : -1;
}

perf_site perf_start_named(const char *name)
{
    perf_site started = {{NULL}};
    if (name != NULL) {
        (void)perf_start_copying(name, &started);
    }
    return started;
}

void perf_leave_scope(perf_site *started)
{
    if (started->counter[PERF_THIS_CORE] != NULL) {
        perf_core *const core = perf_this_core();
        if (PERF_RARELY(started->counter[PERF_THIS_CORE] == &core->refused)) {
            /* Should this stop be a fault, the stand-in's name may be another call's, and gone. */
            PERF_HOLD_THREADS();
            core->refused.name_length = 0;
            PERF_RELEASE_THREADS();
        }
        perf_stop(started, NULL);
    }
}

/* Finds the counter for a spelling, which is a macro argument before and after expansion, or a signature twice. */
typedef perf_counter *(*perf_speller)(perf_core *core, const char *spelling, const char *expanded, unsigned kind);

static perf_counter *perf_find_in_place(perf_core *core, perf_slice name, unsigned kind)
{
    const unsigned length = name.length < PERF_WIRE_MAX_NAME ? name.length : (unsigned)PERF_WIRE_MAX_NAME;
    perf_counter *const counter = perf_find(core, name.start, length, kind);
    if (counter == &core->refused && kind != PERF_ONLY_FIND) {
        perf_note_fault(core, PERF_FAULT_TOO_MANY_COUNTERS, counter);
    }
    return counter;
}

PERF_OUT_OF_LINE static perf_counter *perf_find_escaped(perf_core *core, const char *literal, unsigned kind)
{
    char name[PERF_WIRE_MAX_NAME];
    return perf_find_copying(core, name, perf_unescape(literal, name, sizeof name), kind);
}

static perf_counter *perf_find_word(perf_core *core, const char *word, const char *expanded, unsigned kind)
{
    const perf_slice name = perf_word_name(word, expanded);
    return name.start != NULL ? perf_find_in_place(core, name, kind) : perf_find_escaped(core, expanded, kind);
}

static perf_counter *perf_find_function(perf_core *core, const char *signature, const char *again, unsigned kind)
{
    (void)again;
    return perf_find_in_place(core, perf_function_name(signature), kind);
}

PERF_INLINE perf_site perf_start_spelt(perf_site *site, perf_speller find, const char *spelling, const char *expanded)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    perf_counter *const counter = site->counter[PERF_THIS_CORE];
    if (PERF_RARELY(counter == NULL || counter == &core->refused)) {
        site->counter[PERF_THIS_CORE] = find(core, spelling, expanded, PERF_KIND_CODE);
        (void)perf_open_span(core, site->counter[PERF_THIS_CORE]);
    } else {
        perf_start(site, spelling);
    }
    const perf_site started = *site;
    PERF_RELEASE_THREADS();
    return started;
}

PERF_INLINE void perf_stop_spelt(perf_site *site, perf_speller find, const char *spelling, const char *expanded)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    if (PERF_RARELY(site->counter[PERF_THIS_CORE] == NULL)) {
        perf_moment moment;
        perf_note_now(core, &moment);
        perf_counter *const counter = find(core, spelling, expanded, PERF_ONLY_FIND);
        site->counter[PERF_THIS_CORE] = counter != &core->refused ? counter : NULL;
        (void)perf_close_span(core, counter, &moment);
    } else {
        perf_stop(site, spelling);
    }
    PERF_RELEASE_THREADS();
}

perf_site perf_start_word(perf_site *site, const char *word, const char *expanded)
{
    return perf_start_spelt(site, perf_find_word, word, expanded);
}

void perf_stop_word(perf_site *site, const char *word, const char *expanded)
{
    perf_stop_spelt(site, perf_find_word, word, expanded);
}

perf_site perf_start_function(perf_site *site, const char *signature)
{
    return perf_start_spelt(site, perf_find_function, signature, signature);
}

void perf_stop_function(perf_site *site, const char *signature)
{
    perf_stop_spelt(site, perf_find_function, signature, signature);
}

#endif
