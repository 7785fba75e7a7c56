/* QEMU's generic RISC-V machine: one RV32 core in machine mode, a CLINT timer and a 16550 UART, polled. */
#include "board.h"

#include <perf_probe.h>

#include <string.h>

#define UART_DATA (*(volatile uint8_t *)0x10000000)
#define UART_STATUS (*(volatile uint8_t *)0x10000005)
#define SOFTWARE_INTERRUPT (*(volatile uint32_t *)0x02000000)
#define TIMER_DEADLINE (*(volatile uint64_t *)0x02004000)
#define TIMER_NOW (*(volatile uint64_t *)0x0200BFF8)
#define TIMER_HZ 10000000u
#define CAUSE_TIMER 0x80000007u

enum { STATUS_RECEIVED = 1 << 0, STATUS_SEND_EMPTY = 1 << 5 };
enum { ENABLE_SOFTWARE = 1 << 3, ENABLE_TIMER = 1 << 7 };

const char board_name[] = "riscv-virt (RV32IMAC)";
/* Under -icount, QEMU's mcycle counts nanoseconds. */
const uint32_t board_clock_hz = 1000000000;

extern char data_image[];
extern char data_start[];
extern char data_end[];
extern char bss_start[];
extern char bss_end[];

static volatile uint32_t ticks;
static void (*volatile raised_handler)(void);

int main(void);

__attribute__((used)) static void start_program(void)
{
    memcpy(data_start, data_image, (size_t)(data_end - data_start));
    memset(bss_start, 0, (size_t)(bss_end - bss_start));
    main();
}

__attribute__((naked, section(".start"))) void Reset_Handler(void)
{
    __asm__("la sp, stack_top\n call start_program\n 1: wfi\n j 1b");
}

__attribute__((interrupt("machine"), aligned(4))) static void trap(void)
{
    uint32_t cause;
    __asm__ volatile("csrr %0, mcause" : "=r"(cause));
    if (cause == CAUSE_TIMER) {
        TIMER_DEADLINE += TIMER_HZ / BOARD_TICK_HZ;
        PERF_Tick();
        ticks++;
    } else {
        raised_handler();
        SOFTWARE_INTERRUPT = 0;
    }
}

void board_init(void) {}

size_t board_write(const uint8_t *bytes, size_t count)
{
    size_t sent = 0;
    while (sent < count && (UART_STATUS & STATUS_SEND_EMPTY)) {
        UART_DATA = bytes[sent++];
    }
    return sent;
}

size_t board_read(uint8_t *bytes, size_t capacity)
{
    size_t received = 0;
    while (received < capacity && (UART_STATUS & STATUS_RECEIVED)) {
        bytes[received++] = UART_DATA;
    }
    return received;
}

void board_start_ticks(void)
{
    TIMER_DEADLINE = TIMER_NOW + TIMER_HZ / BOARD_TICK_HZ;
    __asm__ volatile("csrw mtvec, %0" : : "r"(trap));
    __asm__ volatile("csrs mie, %0" : : "r"(ENABLE_SOFTWARE | ENABLE_TIMER));
    __asm__ volatile("csrsi mstatus, 8" ::: "memory");
}

uint32_t board_ticks(void)
{
    return ticks;
}

void board_sleep_through(uint32_t tick)
{
    while (ticks == tick) {
        /* Masked, a tick that comes after the check still ends the sleep. */
        __asm__ volatile("csrci mstatus, 8" ::: "memory");
        if (ticks == tick) {
            __asm__ volatile("wfi");
        }
        __asm__ volatile("csrsi mstatus, 8" ::: "memory");
    }
}

void board_raise_interrupt(void (*handler)(void))
{
    raised_handler = handler;
    SOFTWARE_INTERRUPT = 1;
    while (SOFTWARE_INTERRUPT) {
    }
}
