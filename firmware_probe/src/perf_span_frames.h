#ifndef PERF_SPAN_FRAMES_H
#define PERF_SPAN_FRAMES_H

#include "perf_state.h"

/* Packs a frame from the rings, unless their spans can wait. */
void perf_pack_spans(perf_core *core);

#endif
