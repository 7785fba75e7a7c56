/* The table of counters: finding and creating them, reading their figures, and the faults that name them. */
#ifndef PERF_COUNTER_H
#define PERF_COUNTER_H

#include "perf_state.h"

/* In place of a kind: do not create the counter. */
enum { PERF_ONLY_FIND = PERF_KIND_MASK };

enum { PERF_CALLS_BEFORE_OUTLIERS = 8 };

/* The part of a name that is its identity, which is at most PERF_MAX_NAME bytes. */
unsigned perf_name_length(const char *name);

bool perf_has_name(const perf_counter *counter, const char *name, unsigned length);

/* A new counter keeps the pointer to the name. Returns null if there is none and none is made. A full table is counted
 * as a fault. */
perf_counter *perf_find(perf_core *core, const char *name, unsigned length, unsigned kind);

/* The site's counter, which is looked up on the first call, or null. If it is only to be found and is not, that is a
 * stop without a start. */
perf_counter *perf_resolve(perf_core *core, perf_site *site, const char *name, unsigned kind);

/* PERF_SetBudget may have made the counter before its kind was known. */
void perf_settle_kind(perf_core *core, perf_counter *counter, unsigned kind);

/* This core's counter of the same name as one of another core, or null. */
perf_counter *perf_find_same(perf_core *core, const perf_counter *counter);

PERF_INLINE perf_kind perf_kind_of(const perf_counter *counter)
{
    return (perf_kind)(counter->state & PERF_KIND_MASK);
}

PERF_INLINE bool perf_is_enabled(const perf_counter *counter)
{
    return counter != NULL && counter->open < PERF_DISABLED;
}

/* The timing must be a counter's. */
PERF_INLINE perf_counter *perf_counter_around(perf_timing *timing)
{
    return (perf_counter *)(void *)((char *)timing - offsetof(perf_counter, timing));
}

/* Null for a task's timing. */
PERF_INLINE perf_counter *perf_counter_of(perf_timing *timing)
{
    return timing->id <= PERF_MAX_COUNTERS ? perf_counter_around(timing) : NULL;
}

/* Adds PERF_NAME_DUE or PERF_REPORT_DUE, and asks for a round. */
void perf_set_due(perf_core *core, perf_counter *counter, unsigned due);

PERF_INLINE uint64_t perf_extreme(const perf_timing *timing, unsigned which)
{
    return (uint64_t)timing->extremes_high[which] << 32 | timing->extremes[which];
}

/* Takes a min and its max back to their values without a call. */
void perf_forget_extremes(perf_timing *timing, unsigned min);

/* Widens a min and its max to cover `ticks`. Call masked. */
void perf_widen_extremes(perf_timing *timing, unsigned min, uint64_t ticks);

/* A mark is 0 until it is first set, and then changes each time. So the host can tell both that something has happened
 * and when, whatever reports it has lost. */
PERF_INLINE void perf_set_mark(uint8_t *mark)
{
    *mark = (uint8_t)((*mark + 1) | 0x80);
}

PERF_INLINE bool perf_has_recent_calls(const perf_timing *timing)
{
    return timing->extremes_high[PERF_RECENT_MIN] != (perf_high)-1;
}

/* Copies the numbers of a report, but for its marks. They belong together only if `calls` has not changed meanwhile. */
void perf_read_figures(perf_timing *timing, uint64_t *report);

void perf_clear_figures(perf_timing *timing, unsigned id);

#if PERF_FAST_PATH
void perf_update_limit(const perf_core *core, perf_timing *timing);
#else
#define perf_update_limit(core, timing) ((void)0)
#endif

/* The offender's name must last. */
void perf_note_fault(perf_core *core, perf_fault_kind kind, const char *name, unsigned length);

/* The same for a start that will have no span. */
void perf_note_lost_start(perf_core *core, perf_fault_kind kind, perf_counter *counter);

/* For a stop whose name has no counter. That is no fault if its start may have been refused. */
PERF_INLINE bool perf_has_refused_names(const perf_core *core)
{
    return (core->health.faults[PERF_FAULT_TOO_MANY_COUNTERS] | core->health.faults[PERF_FAULT_NAME_POOL_FULL]) != 0;
}

#endif
