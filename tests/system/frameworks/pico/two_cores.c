/* Each core does work of known lengths, and then only polls. Both begin at `start`. */
#include <perf_pico.h>

#define UART0 ((struct uart_inst *)0x40034000)

/* It takes 3 cycles per turn, less one. */
static void spend_microseconds(uint32_t count)
{
    uint32_t turns = count * 125 / 3;
    __asm__ volatile(".syntax unified\n1: subs %0, #1\n bne 1b" : "+l"(turns)::"cc");
}

void start(void);

void start(void)
{
    PERF_Init(1);
    if (PERF_CORE_ID() == 0) {
        PERF_UsePicoUart(UART0);
    }
    for (int turn = 0; turn < 100; turn++) {
        if (PERF_CORE_ID() == 0) {
            PERF_START("control");
            spend_microseconds(300);
            PERF_STOP("control");
        } else {
            PERF_START("audio");
            spend_microseconds(600);
            PERF_STOP("audio");
        }
        PERF_Poll();
    }
    for (;;) {
        /* The simulator takes this as a sleep of 100 microseconds. */
        __asm__ volatile("bkpt");
        PERF_Poll();
    }
}
