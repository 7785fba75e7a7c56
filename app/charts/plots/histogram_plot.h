#pragma once

#include "charts/plots/chart_axis.h"
#include "charts/plots/legend.h"
#include "charts/plots/plot.h"

namespace cyclesight {

/// Shows a HistogramChart.
class HistogramPlot : public Plot {
public:
    explicit HistogramPlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    struct Mark {
        double value = 0;
        QString label;
        CounterId counter = noCounter;
        double width = 0;
    };

    void arrange() override;
    void draw(QPainter &painter) const override;

    const HistogramChart &data() const { return std::get<HistogramChart>(description().content); }
    double xOf(double value) const;
    QRectF binBox(std::size_t bin, double fraction) const;
    void arrangeMarks();
    void drawMarks(QPainter &painter, const std::vector<Mark> &marks, double labelTop) const;

    ChartAxis m_valueAxis;
    ChartAxis m_fractionAxis;
    Legend m_legend;
    std::vector<std::vector<Mark>> m_markLines; ///< Each from left to right.
    AxisScale m_values;
    AxisScale m_fractions;
};

} // namespace cyclesight
