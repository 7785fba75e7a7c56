#pragma once

#include "store/file/archive.h"

namespace cyclesight {

/// One zstd frame with a checksum. Each part gets entropy tables of its own, which is what makes columns pay.
Bytes compress(std::span<const Bytes> parts);

/// Throws DamagedBlock.
Bytes decompress(std::span<const std::uint8_t> frame);

} // namespace cyclesight
