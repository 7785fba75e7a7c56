#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_stream.h"

uint32_t perf_crc(const uint8_t *bytes, unsigned count)
{
    /* The reflected polynomial 0xEDB88320, four bits at a time: 64 bytes of flash in place of 1,024. */
    static const uint32_t remainders[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
                                            0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                            0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    uint32_t crc = UINT32_MAX;
    for (const uint8_t *const end = bytes + count; bytes != end; bytes++) {
        crc ^= *bytes;
        crc = crc >> 4 ^ remainders[crc & 15];
        crc = crc >> 4 ^ remainders[crc & 15];
    }
    return ~crc;
}

void perf_put_byte(perf_outbox *out, unsigned byte)
{
    if (out->length < PERF_FRAME_END) {
        out->bytes[out->length++] = (uint8_t)byte;
    } else {
        out->full = true;
    }
}

void perf_put_number(perf_outbox *out, uint64_t number)
{
    for (; number > 0x7F; number >>= 7) {
        perf_put_byte(out, (unsigned)number | 0x80);
    }
    perf_put_byte(out, (unsigned)number);
}

void perf_put_record(perf_outbox *out, perf_record_type type, const uint64_t *numbers, unsigned count, const char *text,
                     unsigned text_length)
{
    const unsigned start = out->length;
    perf_put_byte(out, type);
    perf_put_byte(out, 0);
    while (count-- != 0) {
        perf_put_number(out, *numbers++);
    }
    while (text_length-- != 0) {
        perf_put_byte(out, (uint8_t)*text++);
    }
    if (out->full) {
        out->length = start;
    } else {
        out->bytes[start + 1] = (uint8_t)(out->length - start - 2);
    }
}

uint64_t perf_begin_frame(perf_core *core)
{
    perf_outbox *const out = &core->out;
    const uint32_t header =
        core->frames << PERF_HEADER_SEQUENCE_SHIFT | (core->frames == 0 ? PERF_HEADER_FIRST : 0) | PERF_THIS_CORE;
    out->bytes[0] = PERF_WIRE_MARKER;
    out->bytes[1] = 0;
    out->bytes[2] = PERF_WIRE_VERSION;
    out->bytes[3] = (uint8_t)header;
    out->bytes[4] = (uint8_t)(header >> 8);
    out->length = 5;
    out->full = false;
    const uint64_t now = perf_now(core);
    perf_put_number(out, now - core->origin);
    return now;
}

void perf_seal_frame(perf_core *core)
{
    uint8_t *const bytes = core->out.bytes;
    uint8_t *end = bytes + core->out.length;
    uint32_t check = perf_crc(bytes + 2, core->out.length - 2);
    for (unsigned count = 0; count < PERF_WIRE_CHECK_SIZE; count++) {
        *end++ = (uint8_t)check;
        check >>= 8;
    }
    *end = 0;
    /* COBS in place: each zero, and the one put before the body, becomes the distance to the next. */
    const uint8_t *next_zero = end;
    for (uint8_t *at = end - 1; at != bytes; at--) {
        if (*at == 0) {
            *at = (uint8_t)(next_zero - at);
            next_zero = at;
        }
    }
    /* Only a boot's first frame may have the count 0. The sequence number is that count's low bits. */
    core->frames = (core->frames + 1) | (core->frames & 0x80000000u);
    perf_release_outbox(core, (unsigned)(end + 1 - bytes));
}

#endif
