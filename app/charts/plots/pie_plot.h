#pragma once

#include "charts/plots/plot.h"

class QPieSeries;

namespace cyclesight {

/// Shows a PieChart, as a ring with a list of its slices beside or below it.
class PiePlot : public Plot {
public:
    explicit PiePlot(QChart &chart);
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const PieChart &data() const { return std::get<PieChart>(description().content); }
    void arrangeSlices();
    QColor colourOf(const PieChart::Slice &slice) const;
    QRectF rowBox(std::size_t row) const;
    std::optional<std::size_t> sliceAt(QPointF position) const;
    void drawCentre(QPainter &painter) const;

    QPieSeries *m_series;
    QRectF m_ring;
    QRectF m_list;
    std::vector<std::size_t> m_listed; ///< The slices that the list has room for.
    QStringList m_labels;              ///< By slice.
    QString m_tag;                     ///< Marks a bottleneck: a sign, with a word if there is room.
    double m_figureRoom = 0;
};

} // namespace cyclesight
