#pragma once

#include "charts/plots/plot.h"

namespace cyclesight {

/// Shows a TreemapChart.
class TreemapPlot : public Plot {
public:
    explicit TreemapPlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    struct PlacedGroup {
        QRectF heading; ///< Empty if there is no room for one.
        std::vector<QRectF> tiles;
    };

    void arrange() override;
    void draw(QPainter &painter) const override;

    const TreemapChart &data() const { return std::get<TreemapChart>(description().content); }
    QColor fillOf(std::size_t group, const TreemapChart::Tile &tile) const;
    void drawTile(QPainter &painter, const TreemapChart::Tile &tile, const QRectF &box, const QColor &fill) const;

    std::vector<PlacedGroup> m_groups;
};

} // namespace cyclesight
