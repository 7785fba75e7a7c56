#include "charts/plots/chart_axis.h"

#include "charts/model/chart_text.h"

#include <QCategoryAxis>
#include <QChart>

namespace cyclesight {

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
