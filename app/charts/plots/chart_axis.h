#pragma once

#include "charts/model/theme.h"
#include "charts/plots/axis_scale.h"

class QCategoryAxis;
class QChart;

namespace cyclesight {

/// An axis of a QChart, which owns it, with our own ticks. It always runs from 0 to 1, since Qt Charts' own ranges
/// cannot label units and treat a microsecond of a long session as no change.
class ChartAxis {
public:
    ChartAxis(QChart &chart, Qt::Alignment side);

    /// Changes only what differs, because each change lays all labels out again.
    void show(const std::vector<Tick> &ticks, const Theme &theme);
    QCategoryAxis *axis() const { return m_axis; }

private:
    QCategoryAxis *m_axis;
    std::vector<Tick> m_ticks;
};

} // namespace cyclesight
