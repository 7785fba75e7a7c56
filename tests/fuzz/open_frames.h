#pragma once

#include "fuzz/fuzzer.h"

/// A spelling of the wire that survives mutation, as a CRC does not: pieces with "~~" between them. A piece that starts
/// with the protocol's version and fits a frame is a frame's body. Any other is on the wire as it stands.
/// In a body, "^^" starts a record, which is written without its length.
namespace cyclesight::fuzz {

/// Takes the envelope off each valid frame.
Input openFrames(std::span<const std::uint8_t> wire);

/// The wire's bytes, piece by piece.
std::vector<Input> sealFrames(std::span<const std::uint8_t> input);

} // namespace cyclesight::fuzz
