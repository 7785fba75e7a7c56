/* The 1 kHz speed control loop: sensor, filter, regulator and telemetry. */
#ifndef DEMO_CONTROL_H
#define DEMO_CONTROL_H

#include <stdint.h>

#define CONTROL_BUDGET_US 800u

/* Runs the sensor and the filter on the standing motor until the filter is full. */
void control_settle(void);

void control_step(uint32_t tick);

int32_t control_speed_rpm(void);
int32_t control_target_rpm(uint32_t tick);

#endif
