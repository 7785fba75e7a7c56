#include "pid.h"
#include "motor.h"

#define PROPORTIONAL_GAIN 2
#define DERIVATIVE_GAIN 4
#define INTEGRAL_DIVISOR (1024 * DEMO_WORKLOAD)

static int32_t integral;
static int32_t previous_speed;

static int32_t clamp(int32_t value, int32_t highest)
{
    if (value < 0) {
        return 0;
    }
    return value > highest ? highest : value;
}

int32_t pid_update(int32_t target_rpm, const int16_t *speeds, size_t count)
{
    int32_t duties = 0;
    for (size_t index = 0; index < count; index++) {
        const int32_t error = target_rpm - speeds[index];
        const int32_t slope = speeds[index] - previous_speed;
        previous_speed = speeds[index];
        integral = clamp(integral + error, MOTOR_FULL_DUTY * INTEGRAL_DIVISOR);
        const int32_t duty = PROPORTIONAL_GAIN * error + integral / INTEGRAL_DIVISOR - DERIVATIVE_GAIN * slope;
        duties += clamp(duty, MOTOR_FULL_DUTY);
    }
    return count == 0 ? 0 : duties / (int32_t)count;
}
