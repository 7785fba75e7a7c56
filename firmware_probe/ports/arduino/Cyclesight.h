/* The Cyclesight probe for Arduino. It brings the macros of perf_probe.h, such as PERF_SCOPE and PERF_START. */
#ifndef CYCLESIGHT_H
#define CYCLESIGHT_H

#include <Arduino.h>

#include "perf_probe.h"

class CyclesightClass {
public:
    /* Call it in setup(), after the port's own begin. The sketch may go on printing to the port and reading from it. */
    static void begin(Stream &port);

    /* Starts the probe on the other core of an ESP32 or a Pico. That core must call poll() too. */
    static void begin();

    /* Call it in loop(). It sends what fits into the port's buffer. */
    static void poll();

    /* Lets the window reset and disable counters, and set budgets. From then on poll() takes all of the port's input.
     */
    static void acceptCommands();

    /* Converts a time for PERF_SetBudget and PERF_SetPeriod. */
    static uint32_t ticks(uint32_t microseconds);
};

extern CyclesightClass Cyclesight;

#endif
