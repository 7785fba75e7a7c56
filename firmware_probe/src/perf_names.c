/* Spans whose names need work first: those made at run time, macro arguments, and the signatures of functions. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_names.h"
#include "perf_span.h"
#include "perf_spelling.h"

typedef struct {
    size_t used;
    char bytes[PERF_NAME_POOL_SIZE];
} perf_name_pool;

static perf_name_pool perf_name_pools[PERF_CORES];

/* Ids by the hash of their names. They are only hints: a name that is not found here is searched for. */
enum { PERF_HINTS_TRIED = 4 };
#define PERF_HINTS ((size_t)2 * PERF_MAX_COUNTERS + PERF_HINTS_TRIED)
static perf_id perf_name_hints[PERF_CORES][PERF_HINTS];

/* Unmasked: at worst two offenders at once mix their names. */
void perf_note_fault_copying(perf_core *core, perf_fault_kind kind, const char *name, unsigned length)
{
    static char copies[PERF_CORES][PERF_DEFAULT(1, 4, 4)][PERF_DEFAULT(16, 32, PERF_WIRE_MAX_NAME)];
    char *const copy = copies[PERF_THIS_CORE][PERF_DEFAULT(0, kind, kind)];
    length = length < sizeof copies[0][0] ? length : (unsigned)sizeof copies[0][0];
    perf_copy(copy, name, length);
    perf_note_fault(core, kind, copy, length);
}

/* Returns null if the pool has no room. */
static char *perf_take_from_pool(unsigned length)
{
    perf_name_pool *const pool = &perf_name_pools[PERF_THIS_CORE];
    const uint32_t mask = perf_port_mask();
    char *const bytes = length <= sizeof pool->bytes - pool->used ? pool->bytes + pool->used : NULL;
    pool->used += bytes != NULL ? length : 0;
    perf_port_unmask(mask);
    return bytes;
}

/* Finds or makes the counter for a name that was just written to the pool, and gives the bytes back if it can. */
static perf_counter *perf_find_pooled(perf_core *core, const char *name, unsigned length, unsigned kind)
{
    perf_name_pool *const pool = &perf_name_pools[PERF_THIS_CORE];
    perf_counter *const counter = perf_find(core, name, length, kind);
    if (counter == NULL && kind != PERF_ONLY_FIND) {
        /* The fault names these bytes. */
        return NULL;
    }
    const uint32_t mask = perf_port_mask();
    if ((counter == NULL || counter->name != name) && name + length == pool->bytes + pool->used) {
        pool->used -= length;
    }
    perf_port_unmask(mask);
    return counter;
}

/* Takes room for a new counter's name. If there is none, it counts a fault under `shown`. */
static char *perf_room_for_name(perf_core *core, unsigned length, const char *shown)
{
    const bool has_counter = core->counter_count < PERF_MAX_COUNTERS;
    char *const bytes = has_counter ? perf_take_from_pool(length) : NULL;
    if (bytes == NULL) {
        perf_note_fault_copying(core, has_counter ? PERF_FAULT_NAME_POOL_FULL : PERF_FAULT_TOO_MANY_COUNTERS, shown,
                                perf_name_length(shown));
    }
    return bytes;
}

static perf_counter *perf_find_by_hash(perf_core *core, const char *name, unsigned length)
{
    uint32_t hash = length;
    for (unsigned at = 0; at < length; at++) {
        hash = (hash + (uint8_t)name[at]) * UINT32_C(0x9E3779B1);
    }
    perf_id *hint = &perf_name_hints[PERF_THIS_CORE][(hash >> 16) * PERF_MAX_COUNTERS >> 15];
    for (unsigned tries = 1; *hint != 0; tries++, hint++) {
        if (perf_has_name(&core->counters[*hint - 1], name, length)) {
            return &core->counters[*hint - 1];
        }
        if (tries == PERF_HINTS_TRIED) {
            break;
        }
    }
    perf_counter *const counter = perf_find(core, name, length, PERF_ONLY_FIND);
    if (counter != NULL) {
        *hint = counter->timing.id;
    }
    return counter;
}

perf_counter *perf_find_copying(perf_core *core, const char *name, unsigned kind)
{
    const unsigned length = perf_name_length(name);
    perf_counter *const counter = perf_find_by_hash(core, name, length);
    if (counter != NULL || kind == PERF_ONLY_FIND) {
        return counter;
    }
    char *const copy = perf_room_for_name(core, length, name);
    if (copy == NULL) {
        return NULL;
    }
    perf_copy(copy, name, length);
    return perf_find_pooled(core, copy, length, kind);
}

static bool perf_equal_text(const char *first, const char *second, unsigned length)
{
    while (length != 0 && first[length - 1] == second[length - 1]) {
        length--;
    }
    return length == 0;
}

perf_counter *perf_find_stage(perf_core *core, const perf_counter *sequence, const char *stage)
{
    const unsigned slash = sequence->name_length < PERF_MAX_NAME ? sequence->name_length : PERF_MAX_NAME - 1u;
    const unsigned whole = slash + 1 + perf_name_length(stage);
    const unsigned length = whole < PERF_MAX_NAME ? whole : (unsigned)PERF_MAX_NAME;
    for (perf_counter *counter = core->counters; counter != core->counters + core->counter_count; counter++) {
        const char *const name = counter->name;
        if (counter->name_length == length && perf_kind_of(counter) != PERF_KIND_VALUE && name[slash] == '/' &&
            perf_equal_text(name + slash + 1, stage, length - slash - 1) &&
            perf_equal_text(name, sequence->name, slash)) {
            perf_settle_kind(core, counter, PERF_KIND_STAGE);
            return counter;
        }
    }
    char *const joined = perf_room_for_name(core, length, stage);
    if (joined == NULL) {
        return NULL;
    }
    perf_copy(joined, sequence->name, slash);
    joined[slash] = '/';
    perf_copy(joined + slash + 1, stage, length - slash - 1);
    return perf_find_pooled(core, joined, length, PERF_KIND_STAGE);
}

perf_site perf_start_named(const char *name)
{
    perf_site started = {{NULL}};
    if (name != NULL) {
        PERF_HOLD();
        perf_core *const core = perf_this_core();
        started.counter[PERF_THIS_CORE] = perf_find_copying(core, name, PERF_KIND_CODE);
        (void)perf_open_span(core, started.counter[PERF_THIS_CORE]);
        PERF_RELEASE();
    }
    return started;
}

int PERF_Start(const char *name)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    const bool opened = name != NULL && perf_open_span(core, perf_find_copying(core, name, PERF_KIND_CODE));
    PERF_RELEASE();
    return opened ? 0 : -1;
}

int PERF_Stop(const char *name)
{
    if (name == NULL) {
        return -1;
    }
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_ended_span span;
    perf_note_end_now(core, &span);
    perf_counter *const counter = perf_find_copying(core, name, PERF_ONLY_FIND);
    if (counter == NULL && !perf_has_refused_names(core)) {
        perf_note_fault_copying(core, PERF_FAULT_STOP_WITHOUT_START, name, perf_name_length(name));
    }
    const bool counted = perf_end_span(core, counter, &span);
    PERF_RELEASE();
    return counted ? 0 : -1;
}

/* Finds the counter for a spelling: a macro argument before and after expansion, or a signature and null. */
typedef perf_counter *(*perf_speller)(perf_core *core, const char *spelling, const char *expanded, unsigned kind);

static perf_counter *perf_find_in_place(perf_core *core, perf_slice name, unsigned kind)
{
    return perf_find(core, name.start, name.length < PERF_MAX_NAME ? name.length : (unsigned)PERF_MAX_NAME, kind);
}

/* A literal with escapes is evaluated into the pool, because a buffer would not fit a small task's stack. */
static perf_counter *perf_find_word(perf_core *core, const char *word, const char *expanded, unsigned kind)
{
    const perf_slice name = perf_word_name(word, expanded);
    if (name.start != NULL) {
        return perf_find_in_place(core, name, kind);
    }
#if defined(__AVR__) && PERF_TINY
    /* There it keeps its spelling, which saves 800 bytes of flash. */
    const perf_slice spelling = {expanded, perf_name_length(expanded)};
    return perf_find_in_place(core, spelling, kind);
#endif
    const unsigned length = perf_unescape(expanded, NULL, PERF_MAX_NAME);
    char *const value = perf_take_from_pool(length);
    if (value == NULL) {
        perf_note_fault(core, PERF_FAULT_NAME_POOL_FULL, expanded, perf_name_length(expanded));
        return NULL;
    }
    (void)perf_unescape(expanded, value, length);
    if (kind != PERF_ONLY_FIND && core->counter_count == PERF_MAX_COUNTERS) {
        perf_counter *const counter = perf_find_pooled(core, value, length, PERF_ONLY_FIND);
        if (counter == NULL) {
            perf_note_fault(core, PERF_FAULT_TOO_MANY_COUNTERS, expanded, perf_name_length(expanded));
        }
        return counter;
    }
    return perf_find_pooled(core, value, length, kind);
}

static perf_counter *perf_find_function(perf_core *core, const char *signature, const char *unused, unsigned kind)
{
    (void)unused;
    return perf_find_in_place(core, perf_function_name(signature), kind);
}

PERF_OUT_OF_LINE static void perf_start_first_time(perf_site *site, const char *spelling, const char *expanded,
                                                   perf_speller find)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_counter **const counter = &site->counter[PERF_THIS_CORE];
    if (*counter == NULL) {
        *counter = find(core, spelling, expanded, PERF_KIND_CODE);
    }
    (void)perf_open_span(core, *counter);
    PERF_RELEASE();
}

PERF_OUT_OF_LINE static void perf_stop_first_time(perf_site *site, const char *spelling, const char *expanded,
                                                  perf_speller find)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_ended_span span;
    perf_note_end_now(core, &span);
    perf_counter *const counter = find(core, spelling, expanded, PERF_ONLY_FIND);
    site->counter[PERF_THIS_CORE] = counter;
    (void)perf_end_span(core, counter, &span);
    if (counter == NULL && !perf_has_refused_names(core)) {
        perf_note_fault(core, PERF_FAULT_STOP_WITHOUT_START, spelling, perf_name_length(spelling));
    }
    PERF_RELEASE();
}

/* Whether the site can go straight to perf_start or perf_stop, which cannot work out a spelling. */
PERF_INLINE bool perf_site_is_known(const perf_site *site)
{
#if PERF_THREADS
    (void)site;
    return false;
#elif PERF_CORES > 1
    bool everywhere = true;
    for (unsigned index = 0; index < PERF_CORES; index++) {
        everywhere = everywhere && site->counter[index] != NULL;
    }
    return everywhere || (!perf_has_tasks && site->counter[PERF_THIS_CORE] != NULL);
#else
    return !PERF_RARELY(site->counter[0] == NULL);
#endif
}

void perf_start_word(perf_site *site, const char *word, const char *expanded)
{
    if (perf_site_is_known(site)) {
        perf_start(site, word);
    } else {
        perf_start_first_time(site, word, expanded, perf_find_word);
    }
}

void perf_stop_word(perf_site *site, const char *word, const char *expanded)
{
    if (perf_site_is_known(site)) {
        perf_stop(site, word);
    } else {
        perf_stop_first_time(site, word, expanded, perf_find_word);
    }
}

void perf_start_function(perf_site *site, const char *signature)
{
    if (perf_site_is_known(site)) {
        perf_start(site, signature);
    } else {
        perf_start_first_time(site, signature, NULL, perf_find_function);
    }
}

void perf_stop_function(perf_site *site, const char *signature)
{
    if (perf_site_is_known(site)) {
        perf_stop(site, signature);
    } else {
        perf_stop_first_time(site, signature, NULL, perf_find_function);
    }
}

#endif
