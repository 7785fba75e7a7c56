#include "charts/plots/waterfall_plot.h"

#include "charts/model/chart_text.h"

namespace cyclesight {

WaterfallPlot::WaterfallPlot(QChart &chart) : RowPlot(chart) {}

void WaterfallPlot::arrange()
{
    std::vector<Subject> subjects;
    for (const WaterfallChart::Row &row : data().rows) {
        subjects.push_back(row.subject);
    }
    arrangeRows(subjects, 0);
    const WaterfallChart::Row &last = data().rows.back();
    arrangeAxis(data().quantity, {0, last.start + last.length}, false);
}

void WaterfallPlot::draw(QPainter &painter) const
{
    drawNames(painter);
    double previousBottom = 0;
    for (std::size_t index = 0; index < rowsShown(); ++index) {
        const WaterfallChart::Row &row = data().rows[index];
        const QRectF box = rowBox(index);
        const double left = std::round(xOf(row.start));
        const double height = std::round(box.height() * 0.6);
        const QRectF bar(left, std::round(box.center().y() - height / 2),
                         std::max(std::round(xOf(row.start + row.length)) - left, 2.0), height);
        if (index > 0) {
            painter.fillRect(QRectF(left, previousBottom, 1, bar.top() - previousBottom), theme().neutral);
        }
        previousBottom = bar.bottom();
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().counterColour(row.subject.counter));
        painter.drawRoundedRect(bar, 2, 2);
        drawBarLabel(painter, row, bar);
    }
}

/// After the bar, or before it, or on it: wherever there is room.
void WaterfallPlot::drawBarLabel(QPainter &painter, const WaterfallChart::Row &row, const QRectF &bar) const
{
    constexpr double spacing = 8;
    const QString text = row.slowest ? tr("%1  ▲ slowest").arg(row.figure) : row.figure;
    const QFont &font = row.slowest ? strongFont() : labelFont();
    QColor ink = row.slowest ? theme().caution : theme().text;
    QRectF box(bar.right() + spacing, bar.top(), textWidth(font, text), bar.height());
    if (box.right() > area().right()) {
        box.moveRight(bar.left() - spacing);
    }
    if (box.left() < plotArea().left()) {
        box.moveRight(bar.right() - spacing);
        ink = inkOn(theme().counterColour(row.subject.counter));
    }
    drawLabel(painter, box, text, font, ink);
}

Readout WaterfallPlot::readoutAt(QPointF position) const
{
    const auto index = rowAt(position);
    if (!index) {
        return {};
    }
    const WaterfallChart::Row &row = data().rows[*index];
    Readout readout{
        .heading = row.subject.name, .counter = row.subject.counter, .shade = rowBox(*index).adjusted(-5, 0, 5, 0)};
    for (const ChartDetail &detail : row.details) {
        readout.rows.push_back({.label = detail.label, .figure = detail.figure, .aside = detail.aside});
    }
    return readout;
}

} // namespace cyclesight
