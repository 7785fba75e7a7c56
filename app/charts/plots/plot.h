#pragma once

#include "charts/model/axis_scale.h"
#include "charts/model/theme.h"
#include "charts/painting/readout.h"

#include <QCoreApplication>
#include <QGraphicsItem>

class QCategoryAxis;
class QChart;

namespace cyclesight {

/// One kind of chart. It is an item of a QChart, which owns it: it gives that chart its axes and series, and paints
/// names, figures and dense data over them.
class Plot : public QGraphicsItem {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::Plot)

public:
    explicit Plot(QChart &chart);

    /// The description must be of the plot's kind and not empty. It and the theme must stay until the next call.
    void show(const ChartDescription &description, const Theme &theme, const QRectF &area);
    virtual Readout readoutAt(QPointF position) const = 0;
    QRectF plotArea() const;

    QRectF boundingRect() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

protected:
    virtual void arrange() = 0;
    virtual void draw(QPainter &painter) const = 0;

    /// Has the QChart fit its axes, their labels and its series into `box`.
    void placeChart(const QRectF &box);

    const ChartDescription &description() const { return *m_description; }
    const Theme &theme() const { return *m_theme; }
    const QRectF &area() const { return m_area; }
    bool isSelected(const CounterLabel &counterLabel) const;

private:
    QChart &m_chart;
    const ChartDescription *m_description = nullptr;
    const Theme *m_theme = nullptr;
    QRectF m_area;
};

/// Each of these adds the plot for one kind of description to the QChart, which then owns it.
Plot *addPlot(QChart &chart, const TimeChart &kind);
Plot *addPlot(QChart &chart, const PieChart &kind);
Plot *addPlot(QChart &chart, const BarChart &kind);
Plot *addPlot(QChart &chart, const RangeChart &kind);
Plot *addPlot(QChart &chart, const HistogramChart &kind);
Plot *addPlot(QChart &chart, const FlameChart &kind);
Plot *addPlot(QChart &chart, const WaterfallChart &kind);
Plot *addPlot(QChart &chart, const TreemapChart &kind);
Plot *addPlot(QChart &chart, const Drawing &kind);

/// A label is centred on its tick, so one at the very end of a horizontal axis would be cut off.
std::vector<Tick> withoutClippedTick(std::vector<Tick> ticks, double axisPixels);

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
