#include "control.h"
#include "calibration.h"
#include "can_bus.h"
#include "crc.h"
#include "fir.h"
#include "motor.h"
#include "pid.h"

#include <perf_probe.h>

#define TICKS_PER_TARGET 2000u
#define TICKS_PER_CAN_MESSAGE 10u
#define TICKS_PER_CALIBRATION 10u
#define CALIBRATION_TICK 5u
#define SETTLING_ROUNDS 16

static struct {
    uint32_t tick;
    int16_t speeds[MOTOR_MAX_SAMPLES];
} packet;
static int32_t offset_rpm;

int32_t control_target_rpm(uint32_t tick)
{
    static const int16_t profile[] = {1200, 2400, 3000, 1800};
    return profile[tick / TICKS_PER_TARGET % (sizeof profile / sizeof *profile)];
}

int32_t control_speed_rpm(void)
{
    return packet.speeds[0];
}

void control_settle(void)
{
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        fir_filter(packet.speeds, motor_read_sensor(packet.speeds));
    }
}

void control_step(uint32_t tick)
{
    PERF_START("control/loop");

    if (tick % TICKS_PER_CALIBRATION == CALIBRATION_TICK) {
        offset_rpm = calibration_offset_rpm();
    }

    PERF_START("control/sensor_read");
    const size_t count = motor_read_sensor(packet.speeds);
    PERF_STOP("control/sensor_read");

    PERF_START("control/fir");
    fir_filter(packet.speeds, count);
    PERF_STOP("control/fir");

    PERF_START("control/pid");
    motor_drive(pid_update(control_target_rpm(tick) + offset_rpm, packet.speeds, count));
    PERF_STOP("control/pid");

    packet.tick = tick;
    PERF_START("comms/packet_crc");
    const uint16_t checksum = crc16(&packet, sizeof packet.tick + count * sizeof *packet.speeds);
    PERF_STOP("comms/packet_crc");

    if (tick % TICKS_PER_CAN_MESSAGE == 0) {
        can_send(checksum);
    }

    PERF_STOP("control/loop");
}
