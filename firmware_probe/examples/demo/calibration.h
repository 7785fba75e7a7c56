/* The sensor's calibration table, which two tasks share. Its mutex is the demo's second planted fault. */
#ifndef DEMO_CALIBRATION_H
#define DEMO_CALIBRATION_H

#include <stdint.h>

void calibration_init(void);

/* What the sensor reads while the motor stands. */
int32_t calibration_offset_rpm(void);

/* Returns the table's checksum. */
uint16_t calibration_check(void);

#endif
