#pragma once

#include "charts/timeline/timeline_scene.h"

#include <QPainter>

namespace cyclesight {

/// Paints the whole timeline, with ruler and names. Only the bands and rows in view are visited.
void paintTimeline(QPainter &painter, const TimelineScene &scene);

/// Where the flag of a bookmark is drawn in the ruler.
QRectF bookmarkFlag(const TimelineScene &scene, std::size_t index);

/// The red triangle of a missed budget, with its tip at the point.
void drawMissSign(QPainter &painter, QPointF tip, const Theme &theme);
/// Signs that are closer together than this would overlap, so only the first of them is drawn.
inline constexpr double missSignWidth = 10;

} // namespace cyclesight
