#include "calibration.h"
#include "crc.h"
#include "kernel.h"
#include "workload.h"

#include <perf_probe.h>

static kernel_mutex table_lock;
static const int16_t table[DEMO_CALIBRATION_ENTRIES] = {2};

void calibration_init(void)
{
    kernel_create_mutex(&table_lock, "cal_lock");
}

int32_t calibration_offset_rpm(void)
{
    kernel_lock(&table_lock);
    const int32_t offset = table[0];
    kernel_unlock(&table_lock);
    return offset;
}

/* It holds the mutex over the whole checksum. If the control loop needs the table meanwhile, it misses its deadline. */
uint16_t calibration_check(void)
{
    kernel_lock(&table_lock);
    PERF_START("storage/cal_crc");
    const uint16_t checksum = crc16(table, sizeof table);
    PERF_STOP("storage/cal_crc");
    kernel_unlock(&table_lock);
    return checksum;
}
