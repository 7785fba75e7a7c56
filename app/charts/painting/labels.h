#pragma once

#include "charts/model/theme.h"

#include <QPainter>

/// Text and small marks, for charts and tables. Qt Charts reads its labels as HTML, so users' names never pass
/// through it.
namespace cyclesight {

const QFont &titleFont();
const QFont &labelFont();
const QFont &strongFont();
const QFont &smallFont();

/// On one line, with U+FFFD for the control characters, which XML cannot hold.
QString printable(const QString &text);

double textWidth(const QFont &font, const QString &text);

/// Shortens names to `width`, first by leaving out the module. Those that would then read the same keep the part in
/// which they differ.
QStringList fittedNames(const QStringList &names, const QFont &font, double width);

/// One line, centred vertically, and cut short if it must be.
void drawLabel(QPainter &painter, const QRectF &box, const QString &text, const QFont &font, const QColor &colour,
               Qt::Alignment alignment = Qt::AlignLeft);

/// Near black or white, whichever reads better on that colour.
QColor textColourOn(const QColor &fill);

/// The width of a colour swatch, with the gap after it.
inline constexpr double swatchWidth = 15;
void drawSwatch(QPainter &painter, const QRectF &row, const QColor &colour);
void drawSwatch(QPainter &painter, const QRectF &row, const Theme &theme, CounterId counter);

void drawSelectedRow(QPainter &painter, const QRectF &row, const Theme &theme);

/// Shades a selected time range, which the plot's `box` covers.
void drawSelection(QPainter &painter, const QRectF &box, const Theme &theme);

/// Draws a figure right-aligned in the painter's font and pen, with digits of equal width, so that columns line up and
/// a changing figure stands still. Inter's own digits are proportional, and Qt 6.4 cannot ask for its tabular ones.
void drawFigure(QPainter &painter, const QRectF &cell, const QString &text);

/// The width that drawFigure needs.
double figureWidth(const QFont &font, const QString &text);

} // namespace cyclesight
