#pragma once

#include "analysis/timeline/timeline_frame.h"

#include <span>

namespace cyclesight {

/// A span that was still open when the board crashed.
struct SpanCutShort {
    Lane lane;
    std::uint8_t depth = 0;
    MergedSpan run;
};

/// Unlike crashesOf, it reads no console text.
std::span<const Crash> crashesInCatalog(const Session &session);

/// The board names these spans and their contexts in words, as it may not have announced them yet.
std::vector<SpanCutShort> spansCutShortOf(const Session &session);

} // namespace cyclesight
