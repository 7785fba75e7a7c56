#pragma once

#include "model/items.h"
#include "store/file/archive.h"
#include "store/types/timebase.h"

namespace cyclesight {

/// All spans must lie on the timebase's ticks.
Bytes encodeSpans(std::span<const Span> spans, const Timebase &timebase);

/// Throws DamagedBlock.
std::vector<Span> decodeSpans(std::span<const std::uint8_t> block);

} // namespace cyclesight
