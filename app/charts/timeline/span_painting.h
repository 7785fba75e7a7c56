#pragma once

#include "charts/timeline/timeline_scene.h"

#include <QPainter>

namespace cyclesight {

/// The rows of a track's spans, with the signs of their misses.
void paintSpanBand(QPainter &painter, const TimelineScene &scene, const Band &band);

/// The outline of the selected span, and its wait if it started late.
void paintSelectedSpan(QPainter &painter, const TimelineScene &scene, const Span &span);

/// The red triangle of a missed budget, with its tip at the point.
void drawMissSign(QPainter &painter, QPointF tip, const Theme &theme);
/// Signs that are closer together than this would overlap, so only the first of them is drawn.
inline constexpr double missSignWidth = 10;

} // namespace cyclesight
