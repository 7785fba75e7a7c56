#pragma once

#include "charts/plots/row_plot.h"

class QHorizontalStackedBarSeries;
class QValueAxis;

namespace cyclesight {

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

} // namespace cyclesight
