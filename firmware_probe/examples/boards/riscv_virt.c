/* QEMU's generic RISC-V machine: one RV32 core in machine mode, a CLINT timer and a 16550 UART, polled. */
#include "board.h"

#include <perf_probe.h>

#include <stdbool.h>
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
static void (*volatile tick_handler)(void);
static void *(*volatile switch_handler)(void *context);
static volatile bool switch_requested;

/* What switch_context pushes. The trap's own code saves the other registers. */
typedef struct {
    uint32_t s0_to_s11[12];
    void (*return_address)(void);
    void (*pc)(void);
    uint32_t padding[2];
} saved_context;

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

__attribute__((naked)) static void switch_context(__attribute__((unused)) void *(*choose)(void *context))
{
    __asm__("addi sp, sp, -64\n .irp n,0,1,2,3,4,5,6,7,8,9,10,11\n sw s\\n, 4*\\n(sp)\n .endr\n"
            "sw ra, 48(sp)\n csrr t0, mepc\n sw t0, 52(sp)\n"
            "mv t0, a0\n mv a0, sp\n jalr t0\n mv sp, a0\n"
            "lw ra, 48(sp)\n lw t0, 52(sp)\n csrw mepc, t0\n"
            ".irp n,0,1,2,3,4,5,6,7,8,9,10,11\n lw s\\n, 4*\\n(sp)\n .endr\n addi sp, sp, 64\n ret");
}

__attribute__((naked)) static void leave_trap(void)
{
    __asm__("mret");
}

__attribute__((interrupt("machine"), aligned(4))) static void trap(void)
{
    uint32_t cause;
    __asm__ volatile("csrr %0, mcause" : "=r"(cause));
    if (cause == CAUSE_TIMER) {
        TIMER_DEADLINE += TIMER_HZ / BOARD_TICK_HZ;
        PERF_Tick();
        ticks++;
        if (tick_handler != NULL) {
            tick_handler();
        }
        return;
    }
    if (raised_handler != NULL) {
        raised_handler();
        raised_handler = NULL;
    }
    SOFTWARE_INTERRUPT = 0;
    if (switch_requested) {
        switch_requested = false;
        switch_context(switch_handler);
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
    board_unmask();
}

uint32_t board_ticks(void)
{
    return ticks;
}

void board_sleep_through(uint32_t tick)
{
    while (ticks == tick) {
        if (BOARD_STAYS_AWAKE) {
            continue;
        }
        /* Masked, a tick that comes after the check still ends the sleep. */
        board_mask();
        if (ticks == tick) {
            __asm__ volatile("wfi");
        }
        board_unmask();
    }
}

void board_raise_interrupt(void (*handler)(void))
{
    raised_handler = handler;
    SOFTWARE_INTERRUPT = 1;
    while (SOFTWARE_INTERRUPT) {
    }
}

void board_mask(void)
{
    __asm__ volatile("csrci mstatus, 8" ::: "memory");
}

void board_unmask(void)
{
    __asm__ volatile("csrsi mstatus, 8" ::: "memory");
}

void *board_make_context(void *stack, size_t size, void (*entry)(void))
{
    saved_context *const context = (saved_context *)((uintptr_t)((char *)stack + size) & ~(uintptr_t)15) - 1;
    *context = (saved_context){.return_address = leave_trap, .pc = entry};
    return context;
}

void board_start_switching(void (*on_tick)(void), void *(*on_switch)(void *context))
{
    tick_handler = on_tick;
    switch_handler = on_switch;
}

void board_request_switch(void)
{
    switch_requested = true;
    SOFTWARE_INTERRUPT = 1;
}
