#pragma once

#include "gui/widgets/figure_rows.h"

namespace cyclesight {

/// What the tables' rows are painted with.

struct RowState {
    bool selected = false;
    bool hovered = false;
    bool current = false; ///< It has the keyboard.
};

void paintRowGround(QPainter &painter, const QRect &row, RowState state);

/// Before the cell of a name that has children.
void paintBranchArrow(QPainter &painter, const QRect &nameCell, bool open);

struct NameCell {
    QString name;
    std::optional<CounterId> swatch;
    QString tag;
    Ink tagInk = &Theme::dimText;
    QIcon sign; ///< Between the name and the tag.
};

/// The name has the painter's font and pen.
void paintNameCell(QPainter &painter, QRectF room, const NameCell &cell);

/// `part` is from 0 to 1.
void paintShareBar(QPainter &painter, const QRectF &room, double part, CounterId counter);

/// A figure with even digits, after its bar if it has one.
void paintFigureCell(QPainter &painter, const QRect &cell, const FigureCell &figure, CounterId counter);

inline constexpr int figureCellPadding = 8;

} // namespace cyclesight
