#include "gui/widgets/figure_row_painting.h"

#include "charts/chart_text.h"
#include "charts/figure_painting.h"

namespace cyclesight {

namespace {

constexpr int figureCellPadding = 8;

} // namespace

void paintNameCell(QPainter &painter, QRect cell, const FigureRow &row)
{
    static const QFont font = interfaceFont();
    static const QFont tagFont = interfaceFont(11, QFont::Medium);
    const Theme &theme = currentTheme();
    cell.adjust(figureCellPadding, 0, 0, 0);
    if (row.counter != noCounter) {
        drawSwatch(painter, QPointF(cell.left() + 5, QRectF(cell).center().y()), theme.counterColour(row.counter));
        cell.adjust(18, 0, 0, 0);
    }
    const double tagWidth = row.tag.isEmpty() ? 0 : textWidth(tagFont, row.tag) + 10;
    const double room = cell.width() - (row.tag.isEmpty() ? 0 : tagWidth + 6);
    const QString name = QFontMetricsF(font).elidedText(printable(row.cells.front().text), Qt::ElideMiddle, room);
    drawLabel(painter, cell, name, font, theme.*row.cells.front().ink);
    if (!row.tag.isEmpty()) {
        const QRectF pill(cell.left() + textWidth(font, name) + 6, QRectF(cell).center().y() - 8, tagWidth, 16);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.tinted(theme.*row.tagInk, 0.18));
        painter.drawRoundedRect(pill, 4, 4);
        drawLabel(painter, pill, row.tag, tagFont, theme.*row.tagInk, Qt::AlignHCenter);
    }
}

void paintFigureCell(QPainter &painter, const QRect &cell, const FigureCell &figure, CounterId counter)
{
    static const QFont font = interfaceFont();
    constexpr int figureRoom = 58;
    const Theme &theme = currentTheme();
    const QRectF room = cell.adjusted(figureCellPadding, 0, -figureCellPadding, 0);
    painter.setFont(font);
    painter.setPen(theme.*figure.ink);
    drawFigure(painter, room, figure.text);
    if (!figure.bar) {
        return;
    }
    QRectF bar(room.left() + figureCellPadding, room.center().y() - 3, room.width() - figureCellPadding - figureRoom,
               6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.tinted(theme.text, 0.08));
    painter.drawRoundedRect(bar, 3, 3);
    if (*figure.bar > 0) {
        bar.setWidth(std::max(bar.width() * std::min(*figure.bar, 1.0), 2.0));
        painter.setBrush(theme.counterColour(counter));
        painter.drawRoundedRect(bar, 3, 3);
    }
}

} // namespace cyclesight
