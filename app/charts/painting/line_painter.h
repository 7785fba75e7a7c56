#pragma once

#include <QImage>
#include <QPainter>

#include <span>

namespace cyclesight {

/// One series of a time chart in the painter's coordinates.
struct PlotLine {
    struct Point {
        double x = 0;
        double y = 0;
        double top = 0;      ///< Of the band.
        double bottom = 0;   ///< Of the band.
        bool joined = false; ///< A line leads here from the point before.
    };

    std::vector<Point> points; ///< From left to right, and all within the plot.
    QColor colour;
    double width = 1.5;
    double bandOpacity = 0.16;
};

/// Paints all bands, then all lines. On a raster device it writes columns of pixels itself, at a cost that
/// depends on the plot's size rather than on how the lines zigzag; QPainter's antialiased strokes take many times as
/// long.
class LinePainter {
public:
    void paint(QPainter &painter, std::span<const PlotLine> lines, const QRectF &plot);

private:
    QImage m_image; ///< Kept between frames, to spare the allocation.
};

} // namespace cyclesight
