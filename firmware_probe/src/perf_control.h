/* Budgets, enabling and resetting, for a counter that is known. */
#ifndef PERF_CONTROL_H
#define PERF_CONTROL_H

#include "perf_counter.h"

/* Null resets all. */
void perf_reset(perf_core *core, perf_counter *counter);
/* Tells the host that misses may go uncounted. */
void perf_note_refused_budget(perf_core *core);

void perf_set_enabled(perf_counter *counter, bool enabled);
void perf_set_budget(perf_core *core, perf_counter *counter, uint32_t ticks);

/* Like perf_read_figures, but since the last PERF_Reset. Call these masked. */
void perf_read_since_reset(perf_counter *counter, uint64_t *report);
uint64_t perf_ticks_since_reset(perf_core *core);

#endif
