// Moves micros() on by hours, so that durations and their sums need more than 32 bits.
#include <Cyclesight.h>

extern "C" volatile unsigned long timer0_overflow_count; // The core's. One overflow is 256 ticks.

void setup()
{
    Serial.begin(115200);
    Cyclesight.begin(Serial);
    for (int turn = 0; turn < 2; turn++) {
        PERF_SCOPE("outer");
        for (int step = 0; step < 20; step++) {
            PERF_SCOPE("inner");
            noInterrupts();
            timer0_overflow_count += 1ul << 20;
            interrupts();
        }
    }
}

void loop()
{
    Cyclesight.poll();
}
