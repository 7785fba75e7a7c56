#include "gui/table/table_delegate.h"

#include "charts/painting/labels.h"
#include "charts/widgets/widget_theme.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {

namespace {

constexpr int figureBesideBarWidth = 56;

void paintNameCell(QPainter &painter, QRectF room, const TableCell &cell, CounterId counter, const Theme &theme)
{
    static const QFont tagFont = interfaceFont(11, QFont::Medium);
    constexpr double signRoom = 20;
    constexpr double spacing = 6;
    const QFont font = painter.font();
    const QColor colour = painter.pen().color();
    if (counter != noCounter) {
        drawSwatch(painter, room, theme, counter);
        room.adjust(swatchWidth + 2, 0, 0, 0);
    }
    const double tagWidth = cell.tag.isEmpty() ? 0 : textWidth(tagFont, cell.tag) + 10;
    const double nameRoom =
        room.width() - (cell.sign.isNull() ? 0 : signRoom) - (cell.tag.isEmpty() ? 0 : tagWidth + spacing);
    const QString name = fittedNames({cell.text}, font, nameRoom).constFirst();
    drawLabel(painter, room, name, font, colour);
    double x = std::round(room.left() + textWidth(font, name) + spacing);
    if (!cell.sign.isNull()) {
        cell.sign.paint(&painter, QRectF(x, room.center().y() - 7, 14, 14).toRect());
        x += signRoom;
    }
    if (!cell.tag.isEmpty()) {
        const QRectF pill(x, room.center().y() - 8, tagWidth, 16);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.tinted(theme.*cell.tagColour, 0.18));
        painter.drawRoundedRect(pill, 4, 4);
        drawLabel(painter, pill, cell.tag, tagFont, theme.*cell.tagColour, Qt::AlignHCenter);
    }
}

void paintShareBar(QPainter &painter, const QRectF &room, double part, CounterId counter, const Theme &theme)
{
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

} // namespace

TableDelegate::TableDelegate(const TableModel &model, QObject *parent)
    : QStyledItemDelegate(parent), m_model(model), m_font(interfaceFont()),
      m_strongFont(interfaceFont(13, QFont::DemiBold))
{
}

int TableDelegate::figureColumnWidth(const QString &figure)
{
    return static_cast<int>(figureWidth(interfaceFont(), figure)) + 2 * cellPadding;
}

int TableDelegate::nameColumnWidth(const QString &name)
{
    constexpr int besideText = 58;
    return std::clamp(QFontMetrics(interfaceFont()).horizontalAdvance(name) + besideText, 130, 320);
}

QSize TableDelegate::sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const
{
    return {0, rowHeight};
}

void TableDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const Theme theme = option.widget != nullptr ? themeOf(*option.widget) : currentTheme();
    const TableCell cell = m_model.cellAt(index);
    const CounterId counter = m_model.infoAt(index).counter;
    const QRectF room = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (cell.overBudget) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(theme.tinted(theme.trouble, 0.14));
        painter->drawRoundedRect(option.rect.adjusted(2, 2, -2, -2), 4, 4);
    }
    painter->setFont(cell.strong ? m_strongFont : m_font);
    painter->setPen(cell.overBudget ? theme.trouble : theme.*cell.colour);
    if (cell.drawing) {
        cell.drawing(*painter, room);
    } else if (index.column() == 0) {
        paintNameCell(*painter, room, cell, counter, theme);
    } else if (m_model.columns()[index.column()].kind == TableColumn::Kind::Figure) {
        drawFigure(*painter, room, (cell.overBudget ? "! " : "") + cell.text);
    } else {
        painter->drawText(
            room, Qt::AlignVCenter | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(printable(cell.text), Qt::ElideMiddle, qRound(room.width())));
    }
    if (cell.bar) {
        paintShareBar(*painter, room.adjusted(0, 0, -figureBesideBarWidth, 0), *cell.bar, counter, theme);
    }
    painter->restore();
}

} // namespace cyclesight
