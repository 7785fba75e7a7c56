#pragma once

#include "charts/painting/readout.h"

#include <memory>

class QChart;
class QGraphicsScene;

namespace cyclesight {

class Plot;

/// Paints a description to any device. It keeps its QChart from one description to the next of the same kind, which
/// makes a live chart cheap. GUI thread only.
class ChartScene {
public:
    ChartScene();
    ~ChartScene();

    /// Takes effect with the next call of `show`.
    void setHeadingShown(bool shown) { m_headingShown = shown; }
    /// The description must stay as it is while the scene is painted or asked.
    void show(const ChartDescription &description, const Theme &theme, QSize size);
    void paint(QPainter &painter) const;
    Readout readoutAt(QPointF position) const;
    QRectF plotArea() const;

    bool isLaidOutFor(const Theme &theme, QSize size) const { return theme == m_theme && size == m_size; }

private:
    void replaceChart();
    QRectF contentArea() const;
    void drawHeading(QPainter &painter) const;

    std::unique_ptr<QGraphicsScene> m_scene;
    std::unique_ptr<QChart> m_chart; ///< Unset while the description is empty.
    Plot *m_plot = nullptr;
    std::size_t m_kind = 0;
    const ChartDescription *m_description = nullptr;
    Theme m_theme;
    QSize m_size;
    bool m_headingShown = true;
};

} // namespace cyclesight
