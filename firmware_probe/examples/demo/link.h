/* The probe's writer. Emulated UARTs ignore their baud rate, so this holds the board to BOARD_BAUD itself. */
#ifndef DEMO_LINK_H
#define DEMO_LINK_H

#include <stddef.h>
#include <stdint.h>

size_t link_write(const uint8_t *bytes, size_t count);

#endif
