#pragma once

#include "charts/plots/chart_axis.h"
#include "charts/plots/plot.h"

namespace cyclesight {

/// What charts with a row a counter share: names on the left, figures on the right, and a value axis between them.
class RowPlot : public Plot {
protected:
    explicit RowPlot(QChart &chart);

    /// Settles how many rows fit, and the room of their names.
    void arrangeRows(const std::vector<Subject> &subjects, double figureRoom, double headerHeight = 0);
    /// Then places the axis, for the values of the rows shown.
    void arrangeAxis(Quantity quantity, ValueRange values, bool logarithmic);

    /// No more rows than these can fit.
    std::size_t maxRows() const;
    std::size_t rowsShown() const { return m_subjects.size(); }
    /// Across names, plot and figures.
    QRectF rowBox(std::size_t row) const;
    std::optional<std::size_t> rowAt(QPointF position) const;
    double xOf(double value) const;
    const AxisScale &valueScale() const { return m_scale; }
    const ChartAxis &valueAxis() const { return m_axis; }
    void drawNames(QPainter &painter) const;

private:
    ChartAxis m_axis;
    AxisScale m_scale;
    std::vector<Subject> m_subjects;
    QStringList m_labels;
    std::size_t m_rowsLeftOut = 0;
    QRectF m_box; ///< Of the plot and its axis.
};

} // namespace cyclesight
