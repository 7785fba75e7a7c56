#pragma once

#include "analysis/timeline/timeline_frame.h"
#include "gui/timeline/time_scale.h"

#include <set>

namespace cyclesight {

inline constexpr double spanRowHeight = 21;
inline constexpr double bandPadding = 3;

/// A horizontal strip of the timeline. Its place is counted from the top of the first.
struct Band {
    enum class Kind : std::uint8_t { CoreHeading, Track, Value, Console };
    Kind kind = Kind::Track;
    std::size_t index = 0; ///< The core, or the place among the frame's tracks or values.
    double top = 0;
    double height = 0;
    std::size_t rows = 0; ///< Of a track: those that show.

    double rowTop(std::size_t depth) const { return top + bandPadding + spanRowHeight * static_cast<double>(depth); }
};

/// A folded lane shows its outermost spans only.
std::vector<Band> layOutBands(const TimelineFrame &frame, const std::set<LaneId> &folded);

/// What lies under a point. The pointers are into the frame and the bands.
struct TimelineHit {
    const Band *band = nullptr;
    const TimelineTrack *track = nullptr;
    std::uint8_t depth = 0;
    const TimelineBlock *block = nullptr;
    const Run *run = nullptr; ///< The block's span, or the slice of its crowd; a miss nearby comes first.
    const LineMark *line = nullptr;
};

/// `point.y()` is counted like a band's place.
TimelineHit hitAt(const TimelineFrame &frame, const std::vector<Band> &bands, const TimeScale &scale, QPointF point);

/// The start or end of a single span within a few pixels of `x`, or else the whole cycle there.
Seconds snappedMoment(const TimelineFrame &frame, const TimeScale &scale, double x);

} // namespace cyclesight
