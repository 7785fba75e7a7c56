#pragma once

#include "charts/chart_axis.h"
#include "charts/legend.h"
#include "charts/plot.h"

namespace cyclesight {

/// Shows a HistogramChart.
class HistogramPlot : public Plot {
public:
    explicit HistogramPlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const HistogramChart &data() const { return std::get<HistogramChart>(description().content); }
    double xOf(double value) const;
    QRectF binBox(std::size_t bin, double fraction) const;
    void drawMarks(QPainter &painter, const HistogramChart::Series &series, double labelTop) const;

    ChartAxis m_valueAxis;
    ChartAxis m_fractionAxis;
    Legend m_legend;
    AxisScale m_values;
    AxisScale m_fractions;
};

} // namespace cyclesight
