#include "crc.h"

#define POLYNOMIAL 0x1021u

uint16_t crc16(const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint32_t crc = 0xFFFF;
    for (size_t index = 0; index < size; index++) {
        crc ^= (uint32_t)bytes[index] << 8;
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc << 1) ^ ((crc >> 15 & 1) * POLYNOMIAL);
        }
    }
    return (uint16_t)crc;
}
