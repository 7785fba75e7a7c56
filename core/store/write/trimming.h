#pragma once

#include "store/write/recording.h"

namespace cyclesight {

/// Removes old detail until the file has room to grow to the next commit without passing `maxBytes`: spans first,
/// then whichever level of whichever stream is largest. The spans around the worst moments become pinned spans.
void trimToSize(Recording &recording, std::uint64_t maxBytes);

} // namespace cyclesight
