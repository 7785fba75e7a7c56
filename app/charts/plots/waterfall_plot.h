#pragma once

#include "charts/plots/row_plot.h"

namespace cyclesight {

/// Shows a WaterfallChart.
class WaterfallPlot : public RowPlot {
public:
    explicit WaterfallPlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const WaterfallChart &data() const { return std::get<WaterfallChart>(description().content); }
    void drawBarLabel(QPainter &painter, const WaterfallChart::Row &row, const QRectF &bar) const;
};

} // namespace cyclesight
