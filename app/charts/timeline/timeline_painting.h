#pragma once

#include "charts/timeline/timeline_scene.h"

#include <QPainter>

namespace cyclesight {

/// Paints the whole timeline, with ruler and names. Only the bands and rows in view are visited.
void paintTimeline(QPainter &painter, const TimelineScene &scene);

} // namespace cyclesight
