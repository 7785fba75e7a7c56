#pragma once

#include "analysis/timeline/timeline_frame.h"
#include "charts/model/time_scale.h"
#include "charts/painting/readout.h"
#include "store/attachments/bookmarks.h"
#include "text/figure_text.h"

#include <optional>
#include <set>
#include <span>
#include <vector>

/// Where each part of the timeline lies, and what is under the pointer.
namespace cyclesight {

inline constexpr double spanRowHeight = 21;
inline constexpr double stateRowHeight = 18;
inline constexpr double bandPadding = 3;

/// A horizontal strip of the timeline. Its place is counted from the top of the first.
struct Band {
    enum class Kind : std::uint8_t { CoreHeading, Track, Value, Console };
    Kind kind = Kind::Track;
    std::size_t index = 0; ///< The core, or the place among the frame's tracks or values.
    double top = 0;
    double height = 0;
    std::size_t rows = 0;   ///< Of a track: those that show.
    bool hasStates = false; ///< A task's states lie above its rows.

    double contentTop() const { return top + bandPadding; }
    double rowTop(std::size_t depth) const
    {
        return contentTop() + (hasStates ? stateRowHeight : 0) + spanRowHeight * static_cast<double>(depth);
    }
};

/// A folded lane shows its outermost spans only.
std::vector<Band> layOutBands(const TimelineFrame &frame, const std::set<LaneId> &folded);

/// The bands that overlap the heights from `top` to `bottom`, found by binary search.
std::span<const Band> bandsBetween(const std::vector<Band> &bands, double top, double bottom);

/// The band of a lane, and that of the typical call under it. Each is null if the frame does not have it.
struct LaneBands {
    const Band *lane = nullptr;
    const Band *typical = nullptr;
};

LaneBands bandsOfLane(const TimelineFrame &frame, const std::vector<Band> &bands, LaneId lane);

/// What lies under a point. The pointers are into the frame and the bands.
struct TimelineHit {
    const Band *band = nullptr;
    const TimelineTrack *track = nullptr;
    std::uint8_t depth = 0;
    const TimelineBlock *block = nullptr;
    const MergedSpan *run = nullptr; ///< The block's span, or a slice of its merged spans; a nearby miss is preferred.
    const LineMark *line = nullptr;
    const StateBlock *state = nullptr;
};

/// `point.y()` is counted like a band's place.
TimelineHit hitAt(const TimelineFrame &frame, const std::vector<Band> &bands, const TimeScale &scale, QPointF point);

/// The start or end of a single span within a few pixels of `x`, or else the whole cycle there.
Seconds snappedMoment(const TimelineFrame &frame, const TimeScale &scale, double x);

inline constexpr double timelineRulerHeight = 38;
inline constexpr double timelineNamesWidth = 148;
inline constexpr double timelineRightMargin = 10;

/// What the user has put on the timeline.
struct TimelineMarks {
    std::optional<Span> span;
    std::optional<TimeRange> due;         ///< From when the span was due until it started, if it was late.
    std::optional<TimeRange> highlighted; ///< The moment that the user jumped to, if no span is selected for it.
    std::optional<TimeRange> cursors;     ///< `from` may be the later one.
    std::vector<Bookmark> bookmarks;
};

/// All that one painting of the timeline needs. The frame may be of a slightly older view than the scale.
struct TimelineScene {
    const TimelineFrame &frame;
    const std::vector<Band> &bands;
    const TimelineMarks &marks;
    const Theme &theme;
    TimeScale scale; ///< Its area is that of the tracks: below the ruler, and right of the names.
    double scrolled = 0;
    TimeUnit unit = TimeUnit::Time;
    std::optional<TimeRange> selection;

    /// From a band's place to the widget's.
    double y(double place) const { return scale.area.top() + place - scrolled; }
    QString nameOf(CounterId counter) const { return QString::fromStdString(frame.session.counter(counter).name); }
    QString text(Cycles duration) const { return durationText({duration}, frame.session.rate(), unit); }
    TimelineHit hit(QPointF point) const
    {
        return point.y() < scale.area.top() ? TimelineHit{} : hitAt(frame, bands, scale, point - QPointF(0, y(0)));
    }
};

/// What hovering there prints.
Readout timelineReadout(const TimelineScene &scene, QPointF point);

} // namespace cyclesight
