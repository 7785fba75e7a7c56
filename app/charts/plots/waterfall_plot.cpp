#include "charts/painting/labels.h"
#include "charts/plots/row_plot.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

/// Shows a WaterfallChart.
class WaterfallPlot : public RowPlot {
public:
    explicit WaterfallPlot(QChart &chart) : RowPlot(chart) {}
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const WaterfallChart &data() const { return std::get<WaterfallChart>(description().content); }
    void drawBarLabel(QPainter &painter, const WaterfallChart::Row &row, const QRectF &bar) const;
};

void WaterfallPlot::arrange()
{
    arrangeRows(data().rows, 0, 0);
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
        painter.setBrush(theme().counterColour(row.counterLabel.counter));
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
    QColor textColour = row.slowest ? theme().caution : theme().text;
    QRectF box(bar.right() + spacing, bar.top(), textWidth(font, text), bar.height());
    if (box.right() > area().right()) {
        box.moveRight(bar.left() - spacing);
    }
    if (box.left() < plotArea().left()) {
        box.moveRight(bar.right() - spacing);
        textColour = textColourOn(theme().counterColour(row.counterLabel.counter));
    }
    drawLabel(painter, box, text, font, textColour);
}

Readout WaterfallPlot::readoutAt(QPointF position) const
{
    const auto index = rowAt(position);
    if (!index) {
        return {};
    }
    const WaterfallChart::Row &row = data().rows[*index];
    Readout readout{.heading = row.counterLabel.name,
                    .counter = row.counterLabel.counter,
                    .shade = rowBox(*index).adjusted(-5, 0, 5, 0)};
    readout.addDetails(row.details);
    return readout;
}

} // namespace

Plot *addPlot(QChart &chart, const WaterfallChart & /*kind*/)
{
    return new WaterfallPlot(chart);
}

} // namespace cyclesight
