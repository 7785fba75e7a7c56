#pragma once

#include "charts/timeline/timeline_scene.h"

#include <QPainter>

namespace cyclesight {

/// Hatches the ranges without data, and says why they have none.
void paintMissingData(QPainter &painter, const TimelineScene &scene);

/// The lines go behind the spans, and are left out if they would hide them: a board in a boot loop has hundreds.
void paintReboots(QPainter &painter, const TimelineScene &scene);

/// The selection, bookmarks, crashes and cursors.
void paintMarks(QPainter &painter, const TimelineScene &scene);

/// Where the flag of a bookmark is drawn in the ruler.
QRectF bookmarkFlag(const TimelineScene &scene, std::size_t index);

} // namespace cyclesight
