#include "link.h"
#include "board.h"

#define BITS_PER_BYTE 10u
#define BITS_PER_TICK (BOARD_BAUD / BOARD_TICK_HZ)
/* As much as a driver's transmit buffer would take at once after a quiet spell. */
#define MOST_BITS_SAVED (256u * BITS_PER_BYTE)

size_t link_write(const uint8_t *bytes, size_t count)
{
    static uint32_t last_tick;
    static uint32_t bits;

    for (const uint32_t now = board_ticks(); last_tick != now; last_tick++) {
        bits = bits + BITS_PER_TICK < MOST_BITS_SAVED ? bits + BITS_PER_TICK : MOST_BITS_SAVED;
    }
    const size_t allowed = bits / BITS_PER_BYTE;
    const size_t sent = board_write(bytes, count < allowed ? count : allowed);
    bits -= (uint32_t)sent * BITS_PER_BYTE;
    return sent;
}
