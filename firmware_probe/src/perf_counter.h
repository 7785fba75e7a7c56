/* The table of counters: finding, creating and copying them, and the faults that name them. */
#ifndef PERF_COUNTER_H
#define PERF_COUNTER_H

#include "perf_state.h"

/* In place of a kind: do not create the counter. */
enum { PERF_ONLY_FIND = 0x100 };

/* The part of a name that is its identity, which is at most PERF_WIRE_MAX_NAME bytes. */
unsigned perf_name_length(const char *name);

/* A new counter keeps the pointer to the name. If there is none and none is made, this returns `&core->refused`, which
 * then has the name, for a fault that is noted at once. */
perf_counter *perf_find(perf_core *core, const char *name, unsigned length, unsigned kind);

/* The same, but a new counter gets a copy of the name. A refusal is counted as a fault. */
perf_counter *perf_find_copying(perf_core *core, const char *name, unsigned length, unsigned kind);

/* The site's counter, which is looked up on the first call. A refusal to create it is counted as a fault. */
perf_counter *perf_resolve(perf_core *core, perf_site *site, const char *name, unsigned kind);

/* The same for a kind other than code. PERF_SetBudget may have made the counter before its kind was known. */
perf_counter *perf_resolve_as(perf_core *core, perf_site *site, const char *name, perf_kind kind);
void perf_settle_kind(perf_core *core, perf_counter *counter, unsigned kind);

unsigned perf_key(const perf_core *core, const perf_counter *counter);

PERF_INLINE uint64_t perf_misses(const perf_counter *counter)
{
    return (uint64_t)counter->misses_high << 32 | counter->misses_low;
}

PERF_INLINE void perf_forget_recent(perf_totals *totals)
{
    totals->recent_min = UINT32_MAX;
    totals->recent_max = 0;
}

/* Widens min and max to cover the recent calls. */
void perf_fold_recent(perf_totals *totals);

void perf_clear_figures(perf_counter *counter);
void perf_update_limit(perf_counter *counter);

/* Changes whenever a span has ended. */
uint32_t perf_calls_so_far(const perf_core *core);

/* The offender's name must last. Of a name that may not, the second keeps the start. */
void perf_note_fault(perf_core *core, perf_fault_kind kind, const perf_counter *offender);
void perf_note_fault_copying(perf_core *core, perf_fault_kind kind, const char *name, unsigned length);

/* What the calls of the same names do, for a counter that is known. Null resets all. */
void perf_reset(perf_core *core, perf_counter *counter);
void perf_set_enabled(perf_counter *counter, bool enabled);
void perf_set_budget(perf_counter *counter, uint32_t cycles);

#endif
