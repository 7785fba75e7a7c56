#pragma once

#include "analysis/moments/explanation.h"
#include "analysis/timeline/timeline_frame.h"
#include "text/figure_text.h"

#include <QString>

namespace cyclesight {

/// "Main", or the name of the lane's task, thread or interrupt.
QString laneName(const Session &session, const Lane &lane);
/// The lane's name, or "Typical call".
QString trackName(const Session &session, const TimelineTrack &track);
/// "interrupt", "task", "thread" or "latency"; empty if the name says enough.
QString trackRole(const Session &session, const TimelineTrack &track);

/// A word or two: "Preempted", "Ran long", "Started late".
QString causeText(Explanation::Cause cause);
/// "loop took 958 µs, usually 65.0 µs: can_irq ran for 893 µs of it."
QString explanationText(const Session &session, const Explanation &explanation, TimeUnit unit = TimeUnit::Time);

} // namespace cyclesight
