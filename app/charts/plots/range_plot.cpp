#include "charts/painting/labels.h"
#include "charts/plots/row_plot.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cyclesight {
namespace {

/// Shows a RangeChart.
class RangePlot : public RowPlot {
public:
    explicit RangePlot(QChart &chart) : RowPlot(chart) {}
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const RangeChart &data() const { return std::get<RangeChart>(description().content); }
    void drawWhisker(QPainter &painter, const RangeChart::Row &row, const QRectF &box) const;
    void drawFigures(QPainter &painter, const QRectF &box, const QStringList &figures, const QFont &font,
                     const QList<QColor> &colours) const;

    int m_columns = 0; ///< Of min, mean and max, the last so many are printed.
    double m_columnWidth = 0;
};

constexpr double rangeHeaderHeight = 16;

bool missesBudget(const RangeChart::Row &row)
{
    return row.budget && row.max > *row.budget;
}

QString maxFigureOf(const RangeChart::Row &row)
{
    return missesBudget(row) ? "▲ " + row.maxFigure : row.maxFigure;
}

void RangePlot::arrange()
{
    double widest = 0;
    for (const RangeChart::Row &row : rowsThatMayFit(data().rows)) {
        widest = std::max({widest, textWidth(labelFont(), row.minFigure), textWidth(labelFont(), row.meanFigure),
                           textWidth(labelFont(), maxFigureOf(row))});
    }
    m_columnWidth = std::ceil((widest + 6) / 8) * 8;
    m_columns = 3 * m_columnWidth < area().width() * 0.38 ? 3 : 1;
    arrangeRows(data().rows, data().moreRows, m_columns * m_columnWidth + 8, rangeHeaderHeight);

    ValueRange values{std::numeric_limits<double>::max(), 0};
    for (std::size_t index = 0; index < rowsShown(); ++index) {
        const RangeChart::Row &row = data().rows[index];
        for (const double value : {row.min, row.mean, row.max}) {
            if (value > 0) {
                values = {std::min(values.low, value), std::max(values.high, value)};
            }
        }
    }
    values.low = std::min(values.low, values.high);
    arrangeAxis(data().quantity, values, data().logScale);
}

void RangePlot::draw(QPainter &painter) const
{
    drawNames(painter);
    const QColor dim = theme().dimText;
    drawFigures(painter, {area().topLeft(), QSizeF(area().width(), rangeHeaderHeight)},
                {tr("min"), tr("mean"), tr("max")}, smallFont(), {dim, dim, dim});
    for (std::size_t index = 0; index < rowsShown(); ++index) {
        const RangeChart::Row &row = data().rows[index];
        drawWhisker(painter, row, rowBox(index));
        drawFigures(painter, rowBox(index), {row.minFigure, row.meanFigure, maxFigureOf(row)}, labelFont(),
                    {dim, theme().text, missesBudget(row) ? theme().trouble : theme().text});
    }
}

void RangePlot::drawWhisker(QPainter &painter, const RangeChart::Row &row, const QRectF &box) const
{
    const QColor colour = theme().counterColour(row.counterLabel.counter);
    const double y = std::round(box.center().y());
    painter.setPen(QPen(theme().tinted(colour, 0.5), 6, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QLineF(xOf(row.min), y, xOf(row.max), y));
    for (const double end : {row.min, row.max}) {
        painter.fillRect(QRectF(std::round(xOf(end)) - 1, y - 5, 2, 10), colour);
    }
    if (row.budget && *row.budget <= valueScale().high) {
        painter.fillRect(QRectF(std::round(xOf(*row.budget)) - 1, y - 8, 2, 16),
                         missesBudget(row) ? theme().trouble : theme().dimText);
    }
    painter.setPen(QPen(theme().panel, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(xOf(row.mean), y), 5, 5);
}

void RangePlot::drawFigures(QPainter &painter, const QRectF &box, const QStringList &figures, const QFont &font,
                            const QList<QColor> &colours) const
{
    for (int column = 0; column < m_columns; ++column) {
        const qsizetype index = figures.size() - 1 - column;
        drawLabel(painter, box.adjusted(0, 0, -column * m_columnWidth, 0), figures[index], font, colours[index],
                  Qt::AlignRight);
    }
}

Readout RangePlot::readoutAt(QPointF position) const
{
    const auto index = rowAt(position);
    if (!index) {
        return {};
    }
    const RangeChart::Row &row = data().rows[*index];
    const QRectF box = rowBox(*index);
    Readout readout{.heading = row.counterLabel.name,
                    .rows = {{.label = tr("min"), .figure = row.minFigure},
                             {.label = tr("mean"), .figure = row.meanFigure},
                             {.label = tr("max"), .figure = row.maxFigure}},
                    .counter = row.counterLabel.counter,
                    .shade = box.adjusted(-5, 0, 5, 0)};
    if (std::abs(position.x() - xOf(row.max)) < 8 || position.x() > box.right() - m_columnWidth) {
        readout.moment = row.maxAt;
        readout.rows.back().strong = row.maxAt.has_value();
    }
    if (row.maxAt) {
        readout.rows.back().annotation = tr("at %1").arg(momentInView(*row.maxAt, {Seconds(0), Seconds(1)}));
    }
    if (row.budget) {
        readout.rows.push_back({.label = tr("budget"),
                                .figure = valueText(data().quantity, *row.budget),
                                .annotation = missesBudget(row) ? tr("missed") : QString()});
    }
    return readout;
}

} // namespace

Plot *addPlot(QChart &chart, const RangeChart & /*kind*/)
{
    return new RangePlot(chart);
}

} // namespace cyclesight
