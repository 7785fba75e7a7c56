#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// The envelope of frames and commands: a marker, the body and its CRC-32 under COBS, and a zero.
namespace cyclesight::wire {

using Bytes = std::span<const std::uint8_t>;

/// The body must be at most 249 bytes.
std::vector<std::uint8_t> wrap(Bytes body);

/// `frame` runs from the marker to just before the zero. Returns the body without its check, kept in `storage`, or
/// nothing if the frame is not valid.
Bytes unwrap(Bytes frame, std::vector<std::uint8_t> &storage);

} // namespace cyclesight::wire
