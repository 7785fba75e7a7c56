/* Spans of known lengths on an ATmega. simavr prints the UART's text, so the stream goes out as hexadecimal lines. */
#include <perf_probe.h>
#include <perf_rtos.h>

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <util/delay_basic.h>

static void print(char letter)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)letter;
}

static size_t write_line(const uint8_t *bytes, size_t count)
{
    const size_t taken = count < 16 ? count : 16;
    for (size_t index = 0; index < taken; index++) {
        print("0123456789abcdef"[bytes[index] >> 4]);
        print("0123456789abcdef"[bytes[index] & 15]);
    }
    print('\n');
    return taken;
}

static void wait_ticks(uint32_t ticks)
{
    for (; ticks != 0; ticks -= 10000) {
        _delay_loop_2(20000);
        PERF_Tick();
    }
}

int main(void)
{
    UCSR0B = 1 << TXEN0;
    PERF_Init(2);
    PERF_SetWriter(write_line);
    PERF_SetBudget("outer", 70000);
    perf_task_switch(perf_task_create("task", false));
    for (int turn = 0; turn < 3; turn++) {
        PERF_START("outer");
        wait_ticks(70000);
        PERF_ISR_ENTER("irq");
        wait_ticks(10000);
        PERF_ISR_EXIT();
        PERF_STOP("outer");
    }
    PERF_VALUE("level", -70000L);
    while (!PERF_Flush()) {
    }
    cli();
    sleep_mode();
}
