/* Counters whose names are made at run time, and so must be copied. */
#ifndef PERF_NAMES_H
#define PERF_NAMES_H

#include "perf_counter.h"

/* Like perf_find, but a new counter gets a copy of the name. */
perf_counter *perf_find_copying(perf_core *core, const char *name, unsigned kind);

/* The same for the counter SEQUENCE/STAGE. */
perf_counter *perf_find_stage(perf_core *core, const perf_counter *sequence, const char *stage);

/* Keeps the start of the offender's name. For the first four kinds of fault. */
void perf_note_fault_copying(perf_core *core, perf_fault_kind kind, const char *name, unsigned length);

#endif
