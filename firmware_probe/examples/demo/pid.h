/* The speed regulator. */
#ifndef DEMO_PID_H
#define DEMO_PID_H

#include <stddef.h>
#include <stdint.h>

/* Steps once for each filtered speed, in rpm, and returns the duty to drive the motor with. */
int32_t pid_update(int32_t target_rpm, const int16_t *speeds, size_t count);

#endif
