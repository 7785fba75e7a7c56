/* The devices of the emulated board, beside its DWT. */
#ifndef EMULATED_DEVICES_H
#define EMULATED_DEVICES_H

#include <stddef.h>
#include <stdint.h>

/* A write moves the clock on, as the test sees fit. */
#define SPEND_TIME() (*(volatile uint32_t *)0x40000000u = 0)

/* The link is told the address, then the count, and answers with how many bytes it took. */
static size_t write_to_link(const uint8_t *bytes, size_t count)
{
    volatile uint32_t *const link = (volatile uint32_t *)0x40000004u;
    __asm__ volatile("" ::: "memory");
    link[0] = (uint32_t)(uintptr_t)bytes;
    link[1] = count;
    return link[1];
}

#endif
