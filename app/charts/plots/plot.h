#pragma once

#include "charts/plots/readout.h"

#include <QCoreApplication>
#include <QGraphicsItem>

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
    bool isSelected(const Subject &subject) const;

private:
    QChart &m_chart;
    const ChartDescription *m_description = nullptr;
    const Theme *m_theme = nullptr;
    QRectF m_area;
};

} // namespace cyclesight
