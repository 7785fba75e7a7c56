/* The last moments before a crash, as finished records. They hold names and not keys, so that a later boot can send
 * them as they are. */
#ifndef PERF_LAST_MOMENTS_H
#define PERF_LAST_MOMENTS_H

#include "perf_state.h"

/* Writes them down, and has this core's polls send them. Only the first crash of a boot counts. */
void perf_note_last_moments(perf_core *core, uintptr_t caller, uintptr_t return_address);

#ifdef PERF_RETAIN
/* For the end of PERF_Init. If the boot before has left its last moments, the polls send them. */
void perf_resume_retained(perf_core *core);

/* `words` are a log line's format and arguments. */
void perf_keep_line(perf_core *core, uint32_t build_mark, const uint32_t *words, unsigned count);
#endif

#endif
