#pragma once

#include "analysis/timeline/timeline_frame.h"

namespace cyclesight {

/// In buckets of the frame's grid: a narrower span joins a group, if one is as near.
inline constexpr double narrowestAlone = 2;

/// Fills the rows of the frame's tracks.
void addSpans(TimelineFrame &frame, const Grid &grid, const ChosenBudgets &budgets);

/// Adds a track for the call, below the track that it is compared with.
void addTypicalCall(TimelineFrame &frame, const Grid &grid, const TypicalCall &typicalCall);

} // namespace cyclesight
