/* Usage: simulate MCU ELF SECONDS INPUT CAPTURE
 * Runs a sketch at 16 MHz, types INPUT late in the run, and saves what the UART sends. It prints as JSON the true
 * lengths of the stretches that the sketch marks, how deep the stack grew, and whether a timer's interrupt was enabled.
 */
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MEGAHERTZ = 16, STRETCHES = 8, GPIOR0 = 0x3E, GPIOR1 = 0x4A, TIMSK1 = 0x6F, TIMSK2 = 0x70 };
enum { OUT_SPL = 0xBE0D, OUT_SPH = 0xBE0E, REGISTER_FIELD = 0x01F0 };

static struct {
    avr_cycle_count_t began, total, min, max;
    unsigned count;
} stretches[STRETCHES];

static void mark(avr_t *avr, avr_io_addr_t address, uint8_t number, void *unused)
{
    (void)unused;
    __typeof__(stretches[0]) *const stretch = &stretches[number % STRETCHES];
    if (address == GPIOR0) {
        stretch->began = avr->cycle;
        return;
    }
    const avr_cycle_count_t cycles = avr->cycle - stretch->began;
    stretch->min = stretch->count++ == 0 || cycles < stretch->min ? cycles : stretch->min;
    stretch->max = cycles > stretch->max ? cycles : stretch->max;
    stretch->total += cycles;
}

static void save(avr_irq_t *irq, uint32_t byte, void *capture)
{
    (void)irq;
    fputc((int)byte, capture);
}

int main(int count, char **arguments)
{
    static elf_firmware_t firmware;
    avr_t *const avr = count == 6 ? avr_make_mcu_by_name(arguments[1]) : NULL;
    FILE *const capture = avr != NULL ? fopen(arguments[5], "wb") : NULL;
    if (capture == NULL || elf_read_firmware(arguments[2], &firmware) != 0) {
        return 2;
    }
    avr_init(avr);
    firmware.frequency = MEGAHERTZ * 1000000;
    avr_load_firmware(avr, &firmware);
    uint32_t no_flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), save, capture);
    avr_register_io_write(avr, GPIOR0, mark, NULL);
    avr_register_io_write(avr, GPIOR1, mark, NULL);

    const avr_cycle_count_t end = (avr_cycle_count_t)atoi(arguments[3]) * firmware.frequency;
    const char *input = arguments[4];
    unsigned lowest = avr->ramend;
    bool half_set = false;
    while (avr->cycle < end) {
        /* The stack pointer is set in two halves, the upper one first. In between it means nothing. */
        const unsigned instruction = (avr->flash[avr->pc] | (unsigned)avr->flash[avr->pc + 1] << 8) & ~REGISTER_FIELD;
        half_set = instruction == OUT_SPH || (half_set && instruction != OUT_SPL);
        if (avr_run(avr) != cpu_Running) {
            return 1;
        }
        const unsigned pointer = avr->data[R_SPL] | (unsigned)avr->data[R_SPH] << 8;
        lowest = !half_set && pointer < lowest ? pointer : lowest;
        for (; avr->cycle > end / 4 * 3 && *input != '\0'; input++) {
            avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), (uint8_t)*input);
        }
    }

    printf("\n{\"stack\": %u, \"timer_interrupts\": %d, \"stretches\": [", avr->ramend - lowest,
           avr->data[TIMSK1] | avr->data[TIMSK2]);
    for (unsigned number = 0; number < STRETCHES; number++) {
        printf("%s{\"calls\": %u, \"total_us\": %f, \"min_us\": %f, \"max_us\": %f}", number == 0 ? "" : ", ",
               stretches[number].count, (double)stretches[number].total / MEGAHERTZ,
               (double)stretches[number].min / MEGAHERTZ, (double)stretches[number].max / MEGAHERTZ);
    }
    printf("]}\n");
    return fclose(capture) != 0;
}
