#pragma once

#include "analysis/timeline/timeline_frame.h"

namespace cyclesight {

/// One track with empty rows per lane. A core's task switches come first, then its main context, interrupts, tasks,
/// sequences and latencies, and its lost spans.
std::vector<TimelineTrack> emptyTracksOf(const Session &session);

} // namespace cyclesight
