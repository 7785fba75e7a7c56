#include "fir.h"

#define UNITY_GAIN 32768

static int16_t coefficients[DEMO_FIR_TAPS];
/* Each sample is stored twice, so that the window is always in one piece. */
static int16_t delay_line[2 * DEMO_FIR_TAPS];
static size_t oldest;

static int32_t welch_window(int32_t tap)
{
    return (tap + 1) * (DEMO_FIR_TAPS - tap);
}

void fir_design(void)
{
    int32_t area = 0;
    for (int32_t tap = 0; tap < DEMO_FIR_TAPS; tap++) {
        area += welch_window(tap);
    }
    for (int32_t tap = 0; tap < DEMO_FIR_TAPS; tap++) {
        coefficients[tap] = (int16_t)(((int64_t)welch_window(tap) * UNITY_GAIN + area / 2) / area);
    }
}

void fir_filter(int16_t *samples, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        delay_line[oldest] = samples[index];
        delay_line[oldest + DEMO_FIR_TAPS] = samples[index];
        oldest = oldest + 1 == DEMO_FIR_TAPS ? 0 : oldest + 1;

        const int16_t *window = delay_line + oldest;
        int32_t sum = 0;
        for (size_t tap = 0; tap < DEMO_FIR_TAPS; tap++) {
            sum += coefficients[tap] * window[tap];
        }
        samples[index] = (int16_t)(sum / UNITY_GAIN);
    }
}
