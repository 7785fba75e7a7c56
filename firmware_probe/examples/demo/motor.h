/* The motor under control and its speed sensor, as a model: there is no real one to turn. */
#ifndef DEMO_MOTOR_H
#define DEMO_MOTOR_H

#include "workload.h"

#include <stddef.h>
#include <stdint.h>

#define MOTOR_MAX_SAMPLES (26 * DEMO_WORKLOAD)
#define MOTOR_FULL_DUTY 4096

/* Drives the motor for one millisecond, at a duty from 0 to MOTOR_FULL_DUTY. */
void motor_drive(int32_t duty);

/* Fills `samples` with the last millisecond's noisy speed readings, in rpm, and returns how many there were. */
size_t motor_read_sensor(int16_t samples[MOTOR_MAX_SAMPLES]);

#endif
