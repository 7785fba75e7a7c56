#include "charts/painting/readout.h"

#include "charts/painting/labels.h"

namespace cyclesight {
namespace {

constexpr double cardPadding = 9;
constexpr double cardRowHeight = 18;
constexpr double cardColumnGap = 12;
constexpr double widestCard = 520;
constexpr double widestCardLabel = 240;
constexpr int headingFlags = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextWrapAnywhere;

void drawMarks(QPainter &painter, const Readout &readout, const Theme &theme)
{
    const QColor shade = translucent(theme.text, 0.06);
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawRoundedRect(readout.shade, 3, 3);
    if (readout.cursor) {
        painter.setPen(QPen(theme.neutral, 1));
        painter.drawLine(*readout.cursor);
    }
    if (readout.point) {
        painter.setPen(QPen(theme.panel, 2));
        painter.setBrush(theme.counterColour(readout.counter));
        painter.drawEllipse(*readout.point, 5, 5);
    }
}

/// The highlighted row is kept, however few rows fit.
std::vector<Readout::Row> rowsThatFit(std::vector<Readout::Row> rows, double height)
{
    const auto most = static_cast<std::size_t>(std::max(height / cardRowHeight, 1.0));
    while (rows.size() > most) {
        rows.erase(rows.end() - (rows.back().strong ? 2 : 1));
    }
    return rows;
}

QPointF cardCorner(QSizeF size, QPointF pointer, const QRectF &bounds)
{
    constexpr double offset = 16;
    const bool fitsRight = pointer.x() + offset + size.width() <= bounds.right();
    const bool fitsBelow = pointer.y() + offset + size.height() <= bounds.bottom();
    const double left = fitsRight ? pointer.x() + offset : pointer.x() - offset - size.width();
    const double top = fitsBelow ? pointer.y() + offset : pointer.y() - offset - size.height();
    return {std::round(std::max(left, bounds.left())) + 0.5, std::round(std::max(top, bounds.top())) + 0.5};
}

} // namespace

void Readout::addDetails(const std::vector<ChartDetail> &details)
{
    for (const ChartDetail &detail : details) {
        rows.push_back({.label = detail.label, .figure = detail.figure, .annotation = detail.annotation});
    }
}

QString Readout::text() const
{
    QStringList lines{heading};
    for (const Row &row : rows) {
        lines.append(QStringList{row.label, row.figure, row.annotation}.join("  ").trimmed());
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

void drawReadout(QPainter &painter, const Readout &readout, const Theme &theme, QPointF pointer, const QRectF &bounds)
{
    if (readout.isEmpty()) {
        return;
    }
    drawMarks(painter, readout, theme);

    const double room = std::min(bounds.width(), widestCard) - 2 * cardPadding - 1;
    const QString heading = printable(readout.heading);
    const QSizeF headingSize = QFontMetricsF(strongFont()).boundingRect({0, 0, room, 0}, headingFlags, heading).size();
    const double headingSpace = heading.isEmpty() ? 0 : std::ceil(headingSize.height()) + 4;
    const auto rows = rowsThatFit(readout.rows, bounds.height() - headingSpace - cardPadding);

    QStringList labels;
    double indent = 0;
    double labelWidth = 0;
    double figureColumnWidth = 0;
    double annotationWidth = 0;
    for (const Readout::Row &row : rows) {
        labels.append(row.label);
        indent = row.swatch ? swatchWidth : indent;
        labelWidth = std::clamp(textWidth(strongFont(), printable(row.label)), labelWidth, widestCardLabel);
        figureColumnWidth = std::max(figureColumnWidth, textWidth(strongFont(), row.figure) + cardColumnGap);
        annotationWidth = std::max(
            annotationWidth, row.annotation.isEmpty() ? 0 : textWidth(smallFont(), row.annotation) + cardColumnGap);
    }
    if (indent + std::min(labelWidth, 90.0) + figureColumnWidth + annotationWidth > room) {
        annotationWidth = 0;
    }
    const double rowsWidth = indent + labelWidth + figureColumnWidth + annotationWidth;
    const double width = std::min(std::max(rowsWidth, std::ceil(headingSize.width()) + 1), room);
    labels = fittedNames(labels, strongFont(), width - indent - figureColumnWidth - annotationWidth);

    const QSizeF size(width + 2 * cardPadding, headingSpace + rows.size() * cardRowHeight + cardPadding + 2);
    const QRectF card(cardCorner(size, pointer, bounds), size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, theme.dark ? 70 : 18));
    painter.drawRoundedRect(card.adjusted(-1.5, 0, 1.5, 3), 7, 7);
    painter.setPen(QPen(theme.border, 1));
    painter.setBrush(theme.raised);
    painter.drawRoundedRect(card, 6, 6);

    QRectF line(card.left() + cardPadding, card.top() + cardPadding / 2 + 1, width, headingSpace);
    painter.setFont(strongFont());
    painter.setPen(theme.text);
    painter.drawText(line, headingFlags, heading);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Readout::Row &row = rows[index];
        line = QRectF(line.left(), line.bottom(), width, cardRowHeight);
        if (row.swatch) {
            drawSwatch(painter, line, theme, *row.swatch);
        }
        const QFont &font = row.strong ? strongFont() : labelFont();
        drawLabel(painter, line.adjusted(indent, 0, 0, 0), labels[index], font,
                  row.strong ? theme.text : theme.dimText);
        drawLabel(painter, line.adjusted(0, 0, -annotationWidth, 0), row.figure, font, theme.text, Qt::AlignRight);
        if (annotationWidth > 0) {
            drawLabel(painter, line, row.annotation, smallFont(), theme.dimText, Qt::AlignRight);
        }
    }
}

} // namespace cyclesight
