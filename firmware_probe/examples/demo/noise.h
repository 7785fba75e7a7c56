/* Pseudo-random numbers (xorshift), the same at every boot. */
#ifndef DEMO_NOISE_H
#define DEMO_NOISE_H

#include <stdint.h>

/* `state` starts at anything but 0. */
static inline uint32_t noise_next(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

#endif
