#pragma once

#include "charts/model/axis_scale.h"
#include "charts/plots/plot.h"

#include <algorithm>
#include <iterator>
#include <span>

namespace cyclesight {

/// The common part of charts with one row per counter: names on the left, figures on the right, and a value axis
/// between them.
class RowPlot : public Plot {
protected:
    explicit RowPlot(QChart &chart);

    /// Settles how many rows fit, and the room of their names.
    template <typename Row>
    void arrangeRows(const std::vector<Row> &rows, std::size_t moreRows, double figureColumnWidth,
                     double headerHeight = 0)
    {
        std::vector<CounterLabel> labels;
        std::ranges::transform(rowsThatMayFit(rows), std::back_inserter(labels), &Row::counterLabel);
        arrangeNames(std::move(labels), rows.size() + moreRows, figureColumnWidth, headerHeight);
    }
    /// Then places the axis, for the values of the rows shown.
    void arrangeAxis(Quantity quantity, ValueRange values, bool logarithmic);

    /// The first rows, as many as could fit at most.
    template <typename Row>
    std::span<const Row> rowsThatMayFit(const std::vector<Row> &rows) const
    {
        return std::span(rows).first(
            std::min(rows.size(), static_cast<std::size_t>(std::max(area().height() / lowestRow, 1.0))));
    }

    std::size_t rowsShown() const { return m_counterLabels.size(); }
    /// Across names, plot and figures.
    QRectF rowBox(std::size_t row) const;
    std::optional<std::size_t> rowAt(QPointF position) const;
    double xOf(double value) const;
    const AxisScale &valueScale() const { return m_scale; }
    const ChartAxis &valueAxis() const { return m_axis; }
    void drawNames(QPainter &painter) const;

private:
    static constexpr double lowestRow = 18;

    void arrangeNames(std::vector<CounterLabel> labels, std::size_t rowCount, double figureColumnWidth,
                      double headerHeight);

    ChartAxis m_axis;
    AxisScale m_scale;
    std::vector<CounterLabel> m_counterLabels;
    QStringList m_labels;
    QString m_moreText; ///< Counts the rows that do not fit; empty if all do.
    QRectF m_box;       ///< Of the plot and its axis.
};

} // namespace cyclesight
