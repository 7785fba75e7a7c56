/* A fixed-point low-pass filter. Its cost grows with DEMO_FIR_TAPS. */
#ifndef DEMO_FIR_H
#define DEMO_FIR_H

#include "workload.h"

#include <stddef.h>
#include <stdint.h>

void fir_design(void);

/* Replaces each sample by the filter's output. */
void fir_filter(int16_t *samples, size_t count);

#endif
