#pragma once

#include "analysis/moments/chosen_budgets.h"
#include "analysis/moments/inspection.h"
#include "analysis/stats/history.h"
#include "analysis/timeline/state_rows.h"

namespace cyclesight {

/// One span, or a group of neighbours that are too short to tell apart.
struct TimelineBlock {
    MergedSpan whole;
    std::vector<MergedSpan> slices; ///< Of a group, by start: each about a column wide.
    /// Of a single span: what preempted it. `busy` tells how much of a merged span's time that was.
    std::vector<MergedSpan> preempted;
    bool open = false; ///< It has not ended; it is drawn to the session's end, or to a crash.
};

/// A lane, as the timeline lays it out. A task without spans has a track too, with no rows and an id past the lanes.
struct TimelineTrack {
    LaneId id{};
    Lane lane;
    bool typical = false; ///< It shows a typical call, for comparison with a span of the track above.
    std::vector<std::vector<TimelineBlock>> rows;    ///< By depth, then start. There are as many at any zoom.
    std::optional<std::vector<StateBlock>> states{}; ///< Set for a task that keeps to one core.
};

/// One console line, or several.
struct LineMark {
    TimeRange when;
    std::uint64_t count = 0;
    std::uint64_t first = 0; ///< The number of the first.
    std::string text;        ///< Of a single line.
};

/// All that the timeline shows of a range.
struct TimelineFrame {
    Session session;
    TimeRange range;
    int cores = 1;
    Seconds typicalShift{};
    std::vector<TimelineTrack> tracks; ///< By core; every lane has one, with spans in the range or not.
    History values;                    ///< With the range's gaps and reboots.
    std::vector<LineMark> lines;
    std::vector<Wakeup> wakeups;
    std::vector<TimeRange> trimmed;      ///< Only spans around the worst moments are left there.
    std::vector<TimeRange> spansMissing; ///< At the end of a boot, where no later span came to mark the loss.
    std::vector<Seconds> crashes;
};

/// At a cost that depends on `columns`, and neither on the range nor on the session.
TimelineFrame makeTimelineFrame(const Session &session, TimeRange range, int columns,
                                const TypicalCall *typicalCall = nullptr, const ChosenBudgets &budgets = {});

} // namespace cyclesight
