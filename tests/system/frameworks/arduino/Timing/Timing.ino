// Does work of known lengths for about a second, prints and reads all the while, and then only polls.
// A write to GPIOR0 or GPIOR1 tells the simulator that a stretch of that number begins or ends.
#include <Cyclesight.h>

#ifndef BAUD
#define BAUD 115200
#endif

#define STRETCH(number, ...)                                                                                           \
    do {                                                                                                               \
        GPIOR0 = number;                                                                                               \
        __VA_ARGS__;                                                                                                   \
        GPIOR1 = number;                                                                                               \
    } while (0)

// The stretch `number` lies inside the span, and the next one around it.
#define MEASURE(number, name, ...) STRETCH(number + 1, PERF_START(name); STRETCH(number, __VA_ARGS__); PERF_STOP(name))

void setup()
{
    Serial.begin(BAUD);
    Cyclesight.begin(Serial);
}

void loop()
{
    static int turn = 0;
    if (turn < 200) {
        MEASURE(1, "short", delayMicroseconds(300));
        MEASURE(3, "a name that is forty characters in length", delayMicroseconds(2000 + 15 * turn));
        // With interrupts off, this shows the probe's own cost.
        noInterrupts();
        MEASURE(5, "empty", {});
        interrupts();
        if (turn % 4 == 0) {
            Serial.print(F("turn "));
            Serial.println(turn);
        }
        turn++;
    }
    if (Serial.available() >= 5) {
        while (Serial.available() > 0) {
            Serial.write(Serial.read());
        }
    }
    STRETCH(7, Cyclesight.poll());
}
