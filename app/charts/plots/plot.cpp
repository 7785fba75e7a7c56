#include "charts/plots/plot.h"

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
    // Left to itself the layout would wait for the event loop.
    m_chart.layout()->activate();
}

bool Plot::isSelected(const Subject &subject) const
{
    return subject.counter != noCounter && subject.counter == m_description->selected;
}

} // namespace cyclesight
