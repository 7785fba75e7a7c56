#pragma once

#include "charts/timeline/timeline_scene.h"

namespace cyclesight {

struct TimelinePicture {
    ChartDescription chart;
    int height = 0; ///< At which all its lanes show.
};

/// The frame's range as a chart, for a file or a report.
TimelinePicture describeTimeline(TimelineFrame frame, TimelineMarks marks, TimeUnit unit,
                                 const std::set<LaneId> &folded = {});

/// One span and what ran around it, without the lanes in which nothing happened. It reads the session.
TimelinePicture describeSpanInTimeline(const Session &session, const Span &span, int width, TimeUnit unit,
                                       const ChosenBudgets &budgets = {});

/// The same for the last moments of a crash that the session saw happen.
TimelinePicture describeCrashInTimeline(const Session &session, const Crash &crash, int width, TimeUnit unit);

/// The range that shows a span. For one that started late, it begins a period before it was due.
TimeRange rangeOfInspection(const Inspection &inspection, const ClockRate &rate);

} // namespace cyclesight
