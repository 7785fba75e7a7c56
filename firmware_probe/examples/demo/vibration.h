/* Finds the median of a window of vibration readings, by bubble sort and by quick sort, for comparison. */
#ifndef DEMO_VIBRATION_H
#define DEMO_VIBRATION_H

#include <stdint.h>

/* Call at every tick. The two sorts run in different ticks, on the same readings. */
void vibration_step(uint32_t tick);

/* Windows for which the two sorts did not give the same median. */
uint32_t vibration_disagreements(void);

#endif
