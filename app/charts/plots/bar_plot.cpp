#include "charts/painting/labels.h"
#include "charts/plots/row_plot.h"

#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QHorizontalStackedBarSeries>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

/// Shows a BarChart.
class BarPlot : public RowPlot {
public:
    explicit BarPlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const BarChart &data() const { return std::get<BarChart>(description().content); }
    void arrangeBars();

    QHorizontalStackedBarSeries *m_series;
    QValueAxis *m_rowAxis;
};

BarPlot::BarPlot(QChart &chart) : RowPlot(chart), m_series(new QHorizontalStackedBarSeries), m_rowAxis(new QValueAxis)
{
    m_series->setBarWidth(0.56);
    m_rowAxis->hide();
    chart.addAxis(m_rowAxis, Qt::AlignLeft);
    chart.addSeries(m_series);
    m_series->attachAxis(m_rowAxis);
    m_series->attachAxis(valueAxis().axis());
}

void BarPlot::arrange()
{
    double figureColumnWidth = 0;
    for (const BarChart::Row &row : rowsThatMayFit(data().rows)) {
        figureColumnWidth = std::max(figureColumnWidth, textWidth(labelFont(), row.figure));
    }
    // In steps, so that the plot does not change its width whenever live figures change.
    arrangeRows(data().rows, data().moreRows, std::ceil((figureColumnWidth + 10) / 16) * 16);
    double highest = 0;
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        highest = std::max(highest, data().rows[row].value);
    }
    arrangeAxis(data().quantity, {0, highest}, false);
    arrangeBars();
}

/// A colour belongs to a set, so each row is a set of its own that is 0 in the other rows.
void BarPlot::arrangeBars()
{
    const int count = static_cast<int>(rowsShown());
    if (m_series->count() != count) {
        m_series->clear();
        QList<QBarSet *> sets;
        for (int row = 0; row < count; ++row) {
            sets.append(new QBarSet(QString()));
            sets.back()->append(QList<double>(count - row, 0));
        }
        m_series->append(sets);
    }
    m_rowAxis->setRange(-0.5, count - 0.5);
    const double thinnest = 2 / std::max(plotArea().width(), 2.0);
    const QList<QBarSet *> sets = m_series->barSets();
    for (int row = 0; row < count; ++row) {
        const BarChart::Row &bar = data().rows[row];
        sets[row]->setPen(Qt::NoPen);
        sets[row]->setBrush(theme().counterColour(bar.counterLabel.counter));
        sets[row]->replace(count - 1 - row, std::max(valueScale().position(bar.value), thinnest));
    }
}

void BarPlot::draw(QPainter &painter) const
{
    drawNames(painter);
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        const BarChart::Row &bar = data().rows[row];
        QRectF box = rowBox(row);
        box.setLeft(std::max(xOf(bar.value), xOf(0) + 2) + 7);
        drawLabel(painter, box, bar.figure, labelFont(), theme().text);
    }
}

Readout BarPlot::readoutAt(QPointF position) const
{
    const auto row = rowAt(position);
    if (!row) {
        return {};
    }
    const BarChart::Row &bar = data().rows[*row];
    return {.heading = bar.counterLabel.name,
            .rows = {{.swatch = bar.counterLabel.counter, .label = description().title, .figure = bar.figure}},
            .counter = bar.counterLabel.counter,
            .shade = rowBox(*row).adjusted(-5, 0, 5, 0)};
}

} // namespace

Plot *addPlot(QChart &chart, const BarChart & /*kind*/)
{
    return new BarPlot(chart);
}

} // namespace cyclesight
