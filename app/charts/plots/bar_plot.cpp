#include "charts/plots/bar_plot.h"

#include "charts/model/chart_text.h"

#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QHorizontalStackedBarSeries>
#include <QValueAxis>

namespace cyclesight {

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
    std::vector<Subject> subjects;
    double figureRoom = 0;
    for (const BarChart::Row &row : data().rows) {
        subjects.push_back(row.subject);
        if (subjects.size() <= maxRows()) {
            figureRoom = std::max(figureRoom, textWidth(labelFont(), row.figure));
        }
    }
    // In steps, so that the plot does not twitch as live figures change.
    arrangeRows(subjects, std::ceil((figureRoom + 10) / 16) * 16);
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
        sets[row]->setBrush(theme().counterColour(bar.subject.counter));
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
    return {.heading = bar.subject.name,
            .rows = {{.swatch = bar.subject.counter, .label = description().title, .figure = bar.figure}},
            .counter = bar.subject.counter,
            .shade = rowBox(*row).adjusted(-5, 0, 5, 0)};
}

} // namespace cyclesight
