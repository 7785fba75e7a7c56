#pragma once

#include "store/ingest/recording.h"

namespace cyclesight {

/// Removes old detail until the file has room to grow to the next commit without passing `mostBytes`: spans first,
/// then whichever level of whichever stream is largest. The spans around the worst moments become keepsakes.
void trimToSize(Recording &recording, std::uint64_t mostBytes);

} // namespace cyclesight
