#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_frame.h"

/* The marker, the COBS code, the version and the header. The time follows. */
enum { PERF_FRAME_START = 5 };

#if PERF_UNALIGNED_WORDS
PERF_INLINE uint32_t perf_load_word(const uint8_t *bytes)
{
    uint32_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return word;
}
#endif

#define PERF_CRC_POLYNOMIAL UINT32_C(0xEDB88320)

/* zlib's CRC-32, for one byte that has been XORed in. */
PERF_INLINE uint32_t perf_crc_step(uint32_t crc)
{
#if PERF_FAST_PATH
    /* Four bits at a time: 64 bytes of flash in place of 1,024. */
    static const uint32_t remainders[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4,
                                            0x4DB26158, 0x5005713C, 0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                            0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    crc = crc >> 4 ^ remainders[crc & 15];
    return crc >> 4 ^ remainders[crc & 15];
#else
    for (unsigned bit = 0; bit < 8; bit++) {
        crc = crc >> 1 ^ (PERF_CRC_POLYNOMIAL & (0 - (crc & 1)));
    }
    return crc;
#endif
}

PERF_INNER_LOOP uint32_t perf_crc(const uint8_t *bytes, unsigned count)
{
    uint32_t crc = UINT32_MAX;
    const uint8_t *const end = bytes + count;
#if PERF_FAST_PATH && PERF_UNALIGNED_WORDS
    for (const uint8_t *const words_end = end - count % 4; bytes != words_end; bytes += 4) {
        crc ^= perf_load_word(bytes);
        crc = perf_crc_step(perf_crc_step(perf_crc_step(perf_crc_step(crc))));
    }
#endif
    while (bytes != end) {
        crc = perf_crc_step(crc ^ *bytes++);
    }
    return ~crc;
}

uint8_t *perf_put_word(uint8_t *at, uint32_t number)
{
    return perf_put_number(at, number);
}

uint8_t *perf_put_number(uint8_t *at, uint64_t number)
{
    for (; number > (PERF_FAST_PATH ? UINT32_MAX : 0x7F); number >>= 7) {
        *at++ = (uint8_t)(number | 0x80);
    }
    if (PERF_FAST_PATH) {
        return perf_put_word_inline(at, (uint32_t)number);
    }
    *at = (uint8_t)number;
    return at + 1;
}

uint8_t *perf_begin_record(perf_core *core, perf_record_type type, uint32_t first, unsigned size)
{
    const unsigned type_length_and_first = 7;
    if (core->length + type_length_and_first + size > PERF_FRAME_END) {
        core->frame_full = true;
        return NULL;
    }
    uint8_t *const at = perf_frame(core) + core->length;
    *at = (uint8_t)type;
    return perf_put_word(at + 2, first);
}

void perf_end_record(perf_core *core, const uint8_t *end)
{
    uint8_t *const start = perf_frame(core) + core->length;
    start[1] = (uint8_t)(end - start - 2);
    core->length = (uint16_t)(end - perf_frame(core));
    perf_frame(core)[0] = PERF_WIRE_MARKER;
}

void perf_put_record(perf_core *core, perf_record_type type, const uint32_t *numbers, unsigned count)
{
    uint8_t *at = perf_begin_record(core, type, numbers[0], 5 * count);
    if (at != NULL) {
        for (unsigned index = 1; index < count; index++) {
            at = perf_put_word(at, numbers[index]);
        }
        perf_end_record(core, at);
    }
}

void perf_put_text_record(perf_core *core, perf_record_type type, uint32_t first, uint32_t second, const char *text,
                          unsigned length)
{
    uint8_t *at = perf_begin_record(core, type, first, 6 + length);
    if (at != NULL) {
        at = perf_put_word(at, second);
        *at++ = (uint8_t)length;
        perf_copy(at, text, length);
        perf_end_record(core, at + length);
    }
}

/* The marker is written with the first record. */
void perf_begin_frame(perf_core *core, uint64_t time)
{
    const unsigned header = (core->round.header ^ (unsigned)PERF_HEADER_FIRST) | PERF_THIS_CORE;
    perf_frame(core)[0] = 0;
    perf_frame(core)[2] = PERF_WIRE_VERSION;
    perf_frame(core)[3] = (uint8_t)header;
    perf_frame(core)[4] = (uint8_t)(header >> 8);
    core->length =
        (uint16_t)(perf_put_number(perf_frame(core) + PERF_FRAME_START, time - core->origin) - perf_frame(core));
    core->frame_full = false;
}

#if PERF_UNALIGNED_WORDS
/* Whether one of the four bytes is 0. */
PERF_INLINE bool perf_has_zero(const uint8_t *bytes)
{
    const uint32_t word = perf_load_word(bytes);
    return ((word - UINT32_C(0x01010101)) & ~word & UINT32_C(0x80808080)) != 0;
}
#endif

/* COBS in place: each zero, and the byte before the body, becomes the distance to the next zero. `end` is the last.
 * With spans, the output has bytes to spare after any frame, so this can look at four at once. */
PERF_INLINE void perf_encode_zeros(uint8_t *zero, const uint8_t *end)
{
    while (zero != end) {
        uint8_t *at = zero + 1;
#if PERF_SPANS && PERF_UNALIGNED_WORDS
        at -= 4;
        do {
            at += 4;
        } while (!perf_has_zero(at));
#endif
        while (*at != 0) {
            at++;
        }
        *zero = (uint8_t)(at - zero);
        zero = at;
    }
}

void perf_seal_frame(perf_core *core)
{
    uint8_t *const frame = perf_frame(core);
    if (frame[0] == 0) {
        core->length = 0;
        return;
    }
    uint8_t *at = frame + core->length;
    uint32_t check = perf_crc(frame + 2, core->length - 2u);
    /* The zero that ends the frame follows the check by itself. */
    for (unsigned count = 0; count <= PERF_WIRE_CHECK_SIZE; count++, check >>= 8) {
        *at++ = (uint8_t)check;
    }
    core->length = (uint16_t)(at - frame);
    core->round.header = (uint16_t)((core->round.header | PERF_HEADER_FIRST) + (1 << PERF_HEADER_SEQUENCE_SHIFT));
    perf_encode_zeros(frame + 1, at - 1);
}

#endif
