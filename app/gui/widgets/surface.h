#pragma once

#include <QPainter>

namespace cyclesight {

/// The rounded, outlined ground of a panel or a card. Only its corners are antialiased: a rounded rectangle of a
/// panel's size, as the style sheet would draw it, costs more than the chart on it.
void drawSurface(QPainter &painter, const QRect &bounds, const QColor &fill, const QColor &outline);

} // namespace cyclesight
