#pragma once

#include "analysis/timeline/timeline_frame.h"

namespace cyclesight {

/// A named track with empty rows for each lane. A core's turns come first, then its main context, interrupts, tasks,
/// sequences and latencies, and its losses.
std::vector<TimelineTrack> emptyTracksOf(const Session &session);

/// "Main", or the name of the lane's task, thread or interrupt.
QString laneName(const Session &session, const Lane &lane);

} // namespace cyclesight
