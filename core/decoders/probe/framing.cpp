#include "decoders/probe/framing.h"

#include <perf_wire.h>
#include <zlib.h>

#include <algorithm>
#include <cassert>

namespace cyclesight::wire {
namespace {

/// The CRC-32 of any bytes followed by their own CRC-32.
constexpr uLong validResidue = 0x2144DF1C;

} // namespace

std::vector<std::uint8_t> wrap(Bytes body)
{
    assert(body.size() + PERF_WIRE_CHECK_SIZE <= PERF_WIRE_MAX_BODY);
    std::vector<std::uint8_t> frame(2 + body.size() + PERF_WIRE_CHECK_SIZE + 1);
    frame[0] = PERF_WIRE_MARKER;
    std::copy(body.begin(), body.end(), frame.begin() + 2);
    const uLong check = crc32_z(0, body.data(), body.size());
    for (std::size_t index = 0; index < PERF_WIRE_CHECK_SIZE; ++index) {
        frame[2 + body.size() + index] = static_cast<std::uint8_t>(check >> (8 * index));
    }
    std::size_t nextZero = frame.size() - 1;
    for (std::size_t at = nextZero - 1; at > 0; --at) {
        if (frame[at] == 0) {
            frame[at] = static_cast<std::uint8_t>(nextZero - at);
            nextZero = at;
        }
    }
    return frame;
}

Bytes unwrap(Bytes frame, std::vector<std::uint8_t> &storage)
{
    if (frame.size() <= 2 + PERF_WIRE_CHECK_SIZE || frame.size() >= PERF_WIRE_MAX_FRAME ||
        frame[0] != PERF_WIRE_MARKER) {
        return {};
    }
    storage.assign(frame.begin(), frame.end());
    std::size_t at = 1;
    while (at < frame.size() && frame[at] != 0) {
        storage[at] = 0;
        at += frame[at];
    }
    const Bytes checked = Bytes(storage).subspan(2);
    if (at != frame.size() || crc32_z(0, checked.data(), checked.size()) != validResidue) {
        return {};
    }
    return checked.first(checked.size() - PERF_WIRE_CHECK_SIZE);
}

} // namespace cyclesight::wire
