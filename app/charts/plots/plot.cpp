#include "charts/plots/plot.h"

#include "charts/painting/labels.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>

namespace cyclesight {

Plot::Plot(QChart &chart) : QGraphicsItem(&chart), m_chart(chart)
{
    constexpr double aboveAxesAndSeries = 100;
    setZValue(aboveAxesAndSeries);
}

void Plot::show(const ChartDescription &description, const Theme &theme, const QRectF &area)
{
    m_description = &description;
    m_theme = &theme;
    if (area != m_area) {
        prepareGeometryChange();
        m_area = area;
    }
    arrange();
}

QRectF Plot::plotArea() const
{
    return m_chart.plotArea();
}

QRectF Plot::boundingRect() const
{
    return m_chart.rect();
}

void Plot::paint(QPainter *painter, const QStyleOptionGraphicsItem * /*option*/, QWidget * /*widget*/)
{
    painter->setRenderHint(QPainter::Antialiasing);
    draw(*painter);
    // The QChart's grid lines are crisp only without it.
    painter->setRenderHint(QPainter::Antialiasing, false);
}

void Plot::placeChart(const QRectF &box)
{
    const QSizeF whole = m_chart.size();
    m_chart.setMargins(
        QMarginsF(box.left(), box.top(), whole.width() - box.right(), whole.height() - box.bottom()).toMargins());
    // Otherwise the layout would wait for the event loop.
    m_chart.layout()->activate();
}

bool Plot::isSelected(const CounterLabel &counterLabel) const
{
    return counterLabel.counter != noCounter && counterLabel.counter == m_description->selected;
}

std::vector<Tick> withoutClippedTick(std::vector<Tick> ticks, double axisPixels)
{
    constexpr double margin = 12;
    if (ticks.size() > 1 &&
        (1 - ticks.back().position) * axisPixels + margin < textWidth(smallFont(), ticks.back().label) / 2) {
        ticks.pop_back();
    }
    return ticks;
}

ChartAxis::ChartAxis(QChart &chart, Qt::Alignment side) : m_axis(new QCategoryAxis)
{
    m_axis->setRange(0, 1);
    m_axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    m_axis->setTruncateLabels(false);
    m_axis->setLabelsFont(smallFont());
    m_axis->setLineVisible(false);
    chart.addAxis(m_axis, side);
}

void ChartAxis::show(const std::vector<Tick> &ticks, const Theme &theme)
{
    m_axis->setLabelsBrush(theme.dimText);
    m_axis->setGridLinePen(QPen(theme.grid, 1));
    if (ticks == m_ticks) {
        return;
    }
    m_ticks = ticks;
    {
        const QSignalBlocker quiet(m_axis);
        for (const QString &label : m_axis->categoriesLabels()) {
            m_axis->remove(label);
        }
        // The first category needs a start, which must not show as a grid line.
        m_axis->setStartValue(-1);
        for (const Tick &tick : ticks) {
            m_axis->append(tick.label, tick.position);
        }
    }
    emit m_axis->categoriesChanged();
}

} // namespace cyclesight
