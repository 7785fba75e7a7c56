/* Finds the median of a window of vibration readings, by bubble sort and by quick sort, for comparison. */
#ifndef DEMO_VIBRATION_H
#define DEMO_VIBRATION_H

#include <stdint.h>

/* The first takes the next window of readings. The second sorts the same ones. */
void vibration_sort_slowly(void);
void vibration_sort_quickly(void);

/* Windows for which the two sorts did not give the same median. */
uint32_t vibration_disagreements(void);

#endif
