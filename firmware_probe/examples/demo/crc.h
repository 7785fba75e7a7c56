/* CRC-16/CCITT a bit at a time: small, slow, and worth finding with a profiler. */
#ifndef DEMO_CRC_H
#define DEMO_CRC_H

#include <stddef.h>
#include <stdint.h>

uint16_t crc16(const void *data, size_t size);

#endif
