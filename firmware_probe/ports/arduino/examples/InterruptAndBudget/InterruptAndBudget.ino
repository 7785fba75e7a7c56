// Counts the calls that take longer than their budget, and times an interrupt. Connect pin 2 to ground to raise it.
#include <Cyclesight.h>

const int buttonPin = 2;
volatile bool pressed = false;

void onButton()
{
    PERF_ISR_ENTER("button");
    pressed = true;
    PERF_ISR_EXIT();
}

void update()
{
    PERF_SCOPE("update");
    delayMicroseconds(pressed ? 3000 : 500); // Stands for your own work, which is sometimes slow.
    pressed = false;
}

void setup()
{
    Serial.begin(115200);
    Cyclesight.begin(Serial);
    PERF_SetBudget("update", Cyclesight.ticks(2000)); // 2 ms

    pinMode(buttonPin, INPUT_PULLUP);
    attachInterrupt(digitalPinToInterrupt(buttonPin), onButton, FALLING);
}

void loop()
{
    update();
    Cyclesight.poll();
}
