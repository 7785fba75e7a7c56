#pragma once

#include "analysis/timeline/timeline_frame.h"
#include "text/moment_text.h"

#include <QString>

namespace cyclesight {

/// "Main", or the name of the lane's task, thread or interrupt.
QString laneName(const Session &session, const Lane &lane);
/// The lane's name, or "Typical call".
QString trackName(const Session &session, const TimelineTrack &track);
/// "interrupt", "task", "thread" or "latency"; empty if the name says enough.
QString trackRole(const Session &session, const TimelineTrack &track);

} // namespace cyclesight
