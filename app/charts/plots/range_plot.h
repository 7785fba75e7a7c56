#pragma once

#include "charts/plots/row_plot.h"

namespace cyclesight {

/// Shows a RangeChart.
class RangePlot : public RowPlot {
public:
    explicit RangePlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const RangeChart &data() const { return std::get<RangeChart>(description().content); }
    void drawWhisker(QPainter &painter, const RangeChart::Row &row, const QRectF &box) const;
    void drawFigures(QPainter &painter, const QRectF &box, const QStringList &figures, const QFont &font,
                     const QList<QColor> &colours) const;

    int m_columns = 0; ///< Of min, mean and max, the last so many are printed.
    double m_columnWidth = 0;
};

} // namespace cyclesight
