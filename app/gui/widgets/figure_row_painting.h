#pragma once

#include "gui/widgets/figure_rows.h"

namespace cyclesight {

/// Swatch, name and tag.
void paintNameCell(QPainter &painter, QRect cell, const FigureRow &row);
/// A figure with even digits, after its bar if it has one.
void paintFigureCell(QPainter &painter, const QRect &cell, const FigureCell &figure, CounterId counter);

} // namespace cyclesight
