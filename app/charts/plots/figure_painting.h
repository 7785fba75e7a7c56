#pragma once

#include <QPainter>

namespace cyclesight {

/// Draws a figure right-aligned in the painter's font and pen, with digits of equal width, so that columns line up and
/// a changing figure stands still. Inter's own digits are proportional, and Qt 6.4 cannot ask for its tabular ones.
void drawFigure(QPainter &painter, const QRectF &cell, const QString &text);

/// The room that drawFigure takes.
double figureWidth(const QFont &font, const QString &text);

} // namespace cyclesight
