#pragma once

#include "charts/timeline/timeline_scene.h"

#include <QPainter>

namespace cyclesight {

/// The ruler's upper row, which holds the flags.
inline constexpr double flagRowHeight = 18;

void drawFlag(QPainter &painter, const QRectF &box, const QString &text, const QColor &fill, const QColor &textColour);

/// A few words on a rounded background, centred in the visible part of the box. Draws nothing if they do not fit.
void drawBadge(QPainter &painter, const TimelineScene &scene, const QRectF &box, const QString &text);

} // namespace cyclesight
