#include "motor.h"
#include "noise.h"

#define FRACTION 256
#define INERTIA 128
#define CONVERSIONS_PER_SAMPLE 4
#define NOISE_RPM 128

static int32_t speed; /* In rpm times FRACTION. */
static uint32_t noise = 1;

void motor_drive(int32_t duty)
{
    speed += (duty * FRACTION - speed) / INERTIA;
}

static int32_t convert(void)
{
    /* One conversion in 16 coincides with a switching edge, and is repeated. */
    uint32_t bits = noise_next(&noise);
    while (bits >> 28 == 0) {
        bits = noise_next(&noise);
    }
    return speed / FRACTION + (int32_t)(bits % NOISE_RPM) - NOISE_RPM / 2;
}

size_t motor_read_sensor(int16_t samples[MOTOR_MAX_SAMPLES])
{
    /* The converter runs on a clock of its own, so a millisecond holds up to 15 % fewer samples than the most. */
    size_t count = MOTOR_MAX_SAMPLES;
    for (int coin = 0; coin < 4; coin++) {
        count -= noise_next(&noise) % (DEMO_WORKLOAD + 1);
    }
    for (size_t index = 0; index < count; index++) {
        int32_t sum = 0;
        for (int conversion = 0; conversion < CONVERSIONS_PER_SAMPLE; conversion++) {
            sum += convert();
        }
        samples[index] = (int16_t)(sum / CONVERSIONS_PER_SAMPLE);
    }
    return count;
}
