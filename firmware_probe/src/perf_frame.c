#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_stream.h"

uint32_t perf_crc(const uint8_t *bytes, unsigned count)
{
#ifndef __OPTIMIZE_SIZE__
    /* The reflected polynomial 0xEDB88320, four bits at a time: 64 bytes of flash in place of 1,024. */
    static const uint32_t remainders[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
                                            0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                            0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
#endif
    uint32_t crc = UINT32_MAX;
    for (const uint8_t *const end = bytes + count; bytes != end; bytes++) {
        crc ^= *bytes;
#ifdef __OPTIMIZE_SIZE__
        for (unsigned bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (0xEDB88320u & (0 - (crc & 1)));
        }
#else
        crc = crc >> 4 ^ remainders[crc & 15];
        crc = crc >> 4 ^ remainders[crc & 15];
#endif
    }
    return ~crc;
}

void perf_put_byte(unsigned byte)
{
    perf_core *const core = perf_this_core();
    const unsigned at = core->length++;
    if (at < PERF_FRAME_END) {
        core->frame[at] = (uint8_t)byte;
    }
}

void perf_put_number(uint64_t number)
{
    for (; number > 0x7F; number >>= 7) {
        perf_put_byte((unsigned)number | 0x80);
    }
    perf_put_byte((unsigned)number);
}

void perf_put_word(uint32_t number)
{
    perf_put_number(number);
}

void perf_begin_record(perf_record_type type, uint32_t first)
{
    perf_put_byte(type);
    perf_put_byte(0);
    perf_put_word(first);
}

void perf_end_record(const char *text, unsigned length)
{
    while (length-- != 0) {
        perf_put_byte((uint8_t)*text++);
    }
    perf_core *const core = perf_this_core();
    if (!perf_frame_is_full(core)) {
        core->frame[core->record_start + 1] = (uint8_t)(core->length - core->record_start - 2);
        core->record_start = core->length;
    }
}

void perf_put_record(perf_record_type type, const uint32_t *numbers, unsigned count)
{
    perf_begin_record(type, numbers[0]);
    for (unsigned index = 1; index < count; index++) {
        perf_put_word(numbers[index]);
    }
    perf_end_record(NULL, 0);
}

void perf_begin_frame(perf_core *core)
{
    const uint32_t header = (core->header ^ PERF_HEADER_FIRST) | PERF_THIS_CORE;
    core->header = (core->header | PERF_HEADER_FIRST) + (1 << PERF_HEADER_SEQUENCE_SHIFT);
    core->frame[0] = PERF_WIRE_MARKER;
    core->frame[1] = 0;
    core->frame[2] = PERF_WIRE_VERSION;
    core->frame[3] = (uint8_t)header;
    core->frame[4] = (uint8_t)(header >> 8);
    core->length = 5;
    const uint64_t now = perf_now(core);
    core->last_end = now;
    core->frame_began_at = (uint32_t)now;
    perf_put_number(now - core->origin);
    core->record_start = core->length;
}

void perf_seal_frame(perf_core *core)
{
    uint8_t *const bytes = core->frame;
    uint8_t *end = bytes + core->record_start;
    uint32_t check = perf_crc(bytes + 2, core->record_start - 2);
    for (unsigned count = 0; count < PERF_WIRE_CHECK_SIZE; count++) {
        *end++ = (uint8_t)check;
        check >>= 8;
    }
    *end = 0;
    core->length = (unsigned)(end + 1 - bytes);
    /* COBS in place: each zero, and the one put before the body, becomes the distance to the next. */
    for (uint8_t *at = end - 1; at != bytes; at--) {
        if (*at == 0) {
            *at = (uint8_t)(end - at);
            end = at;
        }
    }
    core->poll_time += (uint32_t)perf_now(core) - core->frame_began_at;
    perf_release_frame(core);
}

#endif
