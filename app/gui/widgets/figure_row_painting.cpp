#include "gui/widgets/figure_row_painting.h"

#include "charts/model/chart_text.h"
#include "charts/plots/figure_painting.h"

namespace cyclesight {

void paintRowGround(QPainter &painter, const QRect &row, RowState state)
{
    const Theme &theme = currentTheme();
    if (state.selected) {
        painter.fillRect(row, theme.tinted(theme.accent, 0.18));
    } else if (state.hovered) {
        painter.fillRect(row, theme.tinted(theme.text, 0.06));
    }
    if (state.current) {
        painter.fillRect(row.left(), row.top(), 2, row.height(), theme.accent);
    }
}

void paintBranchArrow(QPainter &painter, const QRect &nameCell, bool open)
{
    themedIcon(open ? "down" : "right").paint(&painter, nameCell.left() - 12, nameCell.center().y() - 7, 16, 16);
}

void paintNameCell(QPainter &painter, QRectF room, const NameCell &cell)
{
    static const QFont tagFont = interfaceFont(11, QFont::Medium);
    constexpr double signRoom = 20;
    constexpr double spacing = 6;
    const Theme &theme = currentTheme();
    const QFont font = painter.font();
    const QColor ink = painter.pen().color();
    if (cell.swatch) {
        drawSwatch(painter, room, theme.counterColour(*cell.swatch));
        room.adjust(swatchRoom + 2, 0, 0, 0);
    }
    const double tagWidth = cell.tag.isEmpty() ? 0 : textWidth(tagFont, cell.tag) + 10;
    const double nameRoom =
        room.width() - (cell.sign.isNull() ? 0 : signRoom) - (cell.tag.isEmpty() ? 0 : tagWidth + spacing);
    const QString name = QFontMetricsF(font).elidedText(printable(cell.name), Qt::ElideMiddle, nameRoom);
    drawLabel(painter, room, name, font, ink);
    double x = std::round(room.left() + textWidth(font, name) + spacing);
    if (!cell.sign.isNull()) {
        cell.sign.paint(&painter, QRectF(x, room.center().y() - 7, 14, 14).toRect());
        x += signRoom;
    }
    if (!cell.tag.isEmpty()) {
        const QRectF pill(x, room.center().y() - 8, tagWidth, 16);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.tinted(theme.*cell.tagInk, 0.18));
        painter.drawRoundedRect(pill, 4, 4);
        drawLabel(painter, pill, cell.tag, tagFont, theme.*cell.tagInk, Qt::AlignHCenter);
    }
}

void paintShareBar(QPainter &painter, const QRectF &room, double part, CounterId counter)
{
    const Theme &theme = currentTheme();
    QRectF bar(room.left(), room.center().y() - 3, room.width(), 6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.tinted(theme.text, 0.08));
    painter.drawRoundedRect(bar, 3, 3);
    if (part > 0) {
        bar.setWidth(std::max(bar.width() * std::min(part, 1.0), 2.0));
        painter.setBrush(theme.counterColour(counter));
        painter.drawRoundedRect(bar, 3, 3);
    }
}

void paintFigureCell(QPainter &painter, const QRect &cell, const FigureCell &figure, CounterId counter)
{
    static const QFont font = interfaceFont();
    constexpr int figureRoom = 58;
    const QRectF room = cell.adjusted(figureCellPadding, 0, -figureCellPadding, 0);
    painter.setFont(font);
    painter.setPen(currentTheme().*figure.ink);
    drawFigure(painter, room, figure.text);
    if (figure.bar) {
        paintShareBar(painter, room.adjusted(figureCellPadding, 0, -figureRoom, 0), *figure.bar, counter);
    }
}

} // namespace cyclesight
