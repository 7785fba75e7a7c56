#pragma once

#include "charts/plots/chart_axis.h"
#include "charts/plots/legend.h"
#include "charts/plots/plot.h"
#include "charts/plots/trace_painting.h"

namespace cyclesight {

/// Shows a TimeChart.
class TimePlot : public Plot {
public:
    explicit TimePlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const TimeChart &data() const { return std::get<TimeChart>(description().content); }
    bool hasPointsInView() const;
    double xOf(Seconds moment) const;
    double yOf(double value) const;
    QRectF boxOf(TimeRange range) const;
    Trace traceOf(const TimeChart::Series &series) const;
    const TimeChart::Point *pointNear(const TimeChart::Series &series, QPointF position) const;
    void drawTraces(QPainter &painter) const;
    void drawInterruptions(QPainter &painter) const;
    void drawLonePoints(QPainter &painter, const Trace &trace) const;
    void drawPeaks(QPainter &painter, const Trace &trace) const;
    void drawBudgets(QPainter &painter) const;
    void drawStack(QPainter &painter) const;
    void readStack(Readout &readout, Seconds moment, double y) const;

    ChartAxis m_timeAxis;
    ChartAxis m_valueAxis;
    Legend m_legend;
    TimeRange m_range; ///< The description's, but never empty.
    AxisScale m_scale;
    QRectF m_plot;
    mutable TracePainter m_tracePainter;
};

} // namespace cyclesight
