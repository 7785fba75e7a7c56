// Times two pieces of code. Upload it, close the Serial Monitor, and open the board's port in Cyclesight.
#include <Cyclesight.h>

int readSensor()
{
    PERF_SCOPE("read"); // Until the function returns.
    return analogRead(A0);
}

void setup()
{
    Serial.begin(115200);
    Cyclesight.begin(Serial);
}

void loop()
{
    static long average = 0;
    static unsigned long printedAt = 0;

    const int reading = readSensor();

    PERF_START("filter");
    average = (average * 9 + reading) / 10;
    PERF_STOP("filter");

    if (millis() - printedAt >= 1000) {
        printedAt = millis();
        Serial.println(average); // Cyclesight shows this in its console.
    }

    Cyclesight.poll();
}
