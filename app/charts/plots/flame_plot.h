#pragma once

#include "charts/plots/plot.h"

namespace cyclesight {

/// Shows a FlameChart. A readout's item is a frame.
class FlamePlot : public Plot {
public:
    explicit FlamePlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const FlameChart &data() const { return std::get<FlameChart>(description().content); }
    /// Empty for a frame that is too deep or too narrow to show.
    QRectF boxOf(const FlameChart::Frame &frame) const;
    QColor fillOf(const FlameChart::Frame &frame) const;
    void drawFrame(QPainter &painter, const FlameChart::Frame &frame, const QRectF &box) const;
    void drawTexts(QPainter &painter, const FlameChart::Frame &frame, QRectF box, const QColor &ink) const;

    std::vector<double> m_edges; ///< Of the levels that fit, from the top of the area.
    QString m_footnote;
};

/// How high a picture without a title must be for all levels to have rows of that height.
int flameHeight(const FlameChart &chart, int rowHeight);

} // namespace cyclesight
