#include "charts/painting/line_painter.h"

#include "charts/model/theme.h"

#include <QPaintEngine>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace cyclesight {
namespace {

/// A line is computed in this many strips per pixel, which smooths its steep parts.
constexpr int stripsPerPixel = 4;
constexpr int fullCoverage = 256;

/// What a shape covers of one column.
struct Extent {
    float top = std::numeric_limits<float>::infinity();
    float bottom = -std::numeric_limits<float>::infinity();

    void include(Extent other)
    {
        top = std::min(top, other.top);
        bottom = std::max(bottom, other.bottom);
    }
    bool isEmpty() const { return top > bottom; }
};

/// From the painter's coordinates to the image's.
struct PixelGrid {
    QPointF origin;
    double scale = 1;
    int width = 0;
    int height = 0;
};

/// The extents, in `columnsPerPixel` columns per pixel, of the shape between two edges of a line.
std::vector<Extent> extentsOf(const PlotLine &line, const PixelGrid &grid, int columnsPerPixel,
                              double PlotLine::Point::*upper, double PlotLine::Point::*lower)
{
    std::vector<Extent> extents(static_cast<std::size_t>(grid.width) * columnsPerPixel);
    const auto columnOf = [&](const PlotLine::Point &point) {
        return std::clamp((point.x - grid.origin.x()) * grid.scale * columnsPerPixel, 0.0, extents.size() - 1.0);
    };
    const auto extentOf = [&](const PlotLine::Point &point) {
        return Extent{static_cast<float>((point.*upper - grid.origin.y()) * grid.scale),
                      static_cast<float>((point.*lower - grid.origin.y()) * grid.scale)};
    };
    double from = 0;
    Extent before;
    for (const PlotLine::Point &point : line.points) {
        const double to = columnOf(point);
        const Extent here = extentOf(point);
        extents[static_cast<int>(to)].include(here);
        for (int edge = static_cast<int>(from) + 1; point.joined && edge <= to; ++edge) {
            const auto part = static_cast<float>((edge - from) / (to - from));
            const Extent crossing{before.top + (here.top - before.top) * part,
                                  before.bottom + (here.bottom - before.bottom) * part};
            extents[edge - 1].include(crossing);
            extents[edge].include(crossing);
        }
        from = to;
        before = here;
    }
    return extents;
}

/// Multiplies all four channels by `amount` / 256.
QRgb scaledPixel(QRgb pixel, std::uint32_t amount)
{
    return (((pixel & 0xFF00FFU) * amount >> 8) & 0xFF00FFU) | (((pixel >> 8) & 0xFF00FFU) * amount & 0xFF00FF00U);
}

/// Adds `whole` to `cells` from `position` on, when they are later summed in order; `part` is its share in the first.
template <typename Cell>
void addStep(Cell *cell, std::ptrdiff_t stride, Cell whole, Cell part)
{
    cell[0] += part;
    cell[stride] += whole - part;
}

/// How much of its pixel lies below `y`.
int coverageBelow(float y)
{
    return fullCoverage - static_cast<int>((y - static_cast<int>(y)) * fullCoverage);
}

/// Each band adds its colour at its top edge and takes it away at its bottom edge, and one sum down the rows fills
/// them all. No channel can overflow as long as the opacities add up to 1 at most.
void fillBands(QRgb *pixels, const PixelGrid &grid, std::span<const PlotLine> lines)
{
    double opacities = 0;
    for (const PlotLine &line : lines) {
        opacities += line.bandOpacity;
    }
    const auto lowest = static_cast<float>(grid.height - 2);
    for (const PlotLine &line : lines) {
        const double opacity = line.bandOpacity / std::max(opacities, 1.0);
        const QRgb colour = scaledPixel(line.colour.rgb(), static_cast<int>(opacity * fullCoverage));
        const auto extents = extentsOf(line, grid, 1, &PlotLine::Point::top, &PlotLine::Point::bottom);
        for (int x = 0; x < grid.width; ++x) {
            if (extents[x].isEmpty()) {
                continue;
            }
            const float top = std::clamp(extents[x].top, 0.0F, lowest);
            const float bottom = std::clamp(extents[x].bottom, 0.0F, lowest);
            addStep<QRgb>(pixels + static_cast<int>(top) * grid.width + x, grid.width, colour,
                          scaledPixel(colour, coverageBelow(top)));
            addStep<QRgb>(pixels + static_cast<int>(bottom) * grid.width + x, grid.width, 0 - colour,
                          0 - scaledPixel(colour, coverageBelow(bottom)));
        }
    }
    for (int y = 1; y < grid.height; ++y) {
        QRgb *row = pixels + y * grid.width;
        std::transform(row, row + grid.width, row - grid.width, row, std::plus());
    }
}

void strokeLine(QRgb *pixels, const PixelGrid &grid, const PlotLine &line)
{
    const auto strips = extentsOf(line, grid, stripsPerPixel, &PlotLine::Point::y, &PlotLine::Point::y);
    const auto radius = static_cast<float>(line.width * grid.scale / 2);
    // A square pen would be too bold on slopes, so it reaches less far to the sides than up and down.
    const int reach = static_cast<int>(radius * stripsPerPixel * 0.7F);
    const int lastStrip = static_cast<int>(strips.size()) - 1;
    const auto lowest = static_cast<float>(grid.height - 2);
    const QRgb colour = line.colour.rgb();
    std::vector<int> steps(grid.height);
    for (int x = 0; x < grid.width; ++x) {
        int firstRow = grid.height;
        int lastRow = -1;
        for (int strip = x * stripsPerPixel; strip < (x + 1) * stripsPerPixel; ++strip) {
            Extent extent;
            for (int neighbour = std::max(strip - reach, 0); neighbour <= std::min(strip + reach, lastStrip);
                 ++neighbour) {
                extent.include(strips[neighbour]);
            }
            if (extent.isEmpty()) {
                continue;
            }
            const float top = std::clamp(extent.top - radius, 0.0F, lowest);
            const float bottom = std::clamp(extent.bottom + radius, 0.0F, lowest);
            addStep(&steps[static_cast<int>(top)], 1, fullCoverage, coverageBelow(top));
            addStep(&steps[static_cast<int>(bottom)], 1, -fullCoverage, -coverageBelow(bottom));
            firstRow = std::min(firstRow, static_cast<int>(top));
            lastRow = std::max(lastRow, static_cast<int>(bottom) + 1);
        }
        int sum = 0;
        for (int y = firstRow; y <= lastRow; ++y) {
            sum += std::exchange(steps[y], 0);
            const auto coverage = static_cast<std::uint32_t>(sum) / stripsPerPixel;
            QRgb &pixel = pixels[y * grid.width + x];
            pixel = coverage == fullCoverage
                        ? colour
                        : scaledPixel(colour, coverage) + scaledPixel(pixel, fullCoverage - coverage);
        }
    }
}

template <typename Visit>
void forEachRun(const PlotLine &line, Visit visit)
{
    for (auto first = line.points.begin(); first != line.points.end();) {
        const auto end = std::find_if(first + 1, line.points.end(), [](const auto &point) { return !point.joined; });
        visit(std::span<const PlotLine::Point>(&*first, end - first));
        first = end;
    }
}

void paintVectors(QPainter &painter, std::span<const PlotLine> lines)
{
    // A tenth of a pixel is finer than print shows, and keeps the numbers in the file short.
    const auto rounded = [](double x, double y) { return QPointF(std::round(x * 10) / 10, std::round(y * 10) / 10); };
    for (const PlotLine &line : lines) {
        const QColor colour = translucent(line.colour, line.bandOpacity);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        forEachRun(line, [&](std::span<const PlotLine::Point> run) {
            QPolygonF band(2 * std::ssize(run));
            for (qsizetype index = 0; index < std::ssize(run); ++index) {
                band[index] = rounded(run[index].x, run[index].top);
                band[band.size() - 1 - index] = rounded(run[index].x, run[index].bottom);
            }
            painter.drawPolygon(band);
        });
    }
    painter.setBrush(Qt::NoBrush);
    for (const PlotLine &line : lines) {
        painter.setPen(QPen(line.colour, line.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        forEachRun(line, [&](std::span<const PlotLine::Point> run) {
            QPolygonF polyline;
            for (const PlotLine::Point &point : run) {
                polyline.append(rounded(point.x, point.y));
            }
            painter.drawPolyline(polyline);
        });
    }
}

} // namespace

void LinePainter::paint(QPainter &painter, std::span<const PlotLine> lines, const QRectF &plot)
{
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        paintVectors(painter, lines);
        return;
    }
    // The margin holds the pen's width at the plot's edges. The image lies on whole pixels of the device.
    constexpr double margin = 3;
    const double scale = painter.deviceTransform().m11();
    // A large picture is painted in strips, so only the rows that lie on the device are filled.
    const QRectF device = painter.deviceTransform().inverted().mapRect(
        QRectF(0, 0, painter.device()->width(), painter.device()->height()));
    QRectF box = plot;
    box.setTop(std::max(plot.top(), device.top()));
    box.setBottom(std::min(plot.bottom(), device.bottom()));

    box.adjust(-margin, -margin, margin, margin);
    const QRect pixelBox = QTransform::fromScale(scale, scale).mapRect(box).toAlignedRect();
    if (box.isEmpty() || pixelBox.height() < 2) {
        return;
    }
    if (m_image.size() != pixelBox.size()) {
        m_image = QImage(pixelBox.size(), QImage::Format_ARGB32_Premultiplied);
    }
    m_image.fill(0);
    const PixelGrid grid{QPointF(pixelBox.topLeft()) / scale, scale, pixelBox.width(), pixelBox.height()};
    auto *pixels = reinterpret_cast<QRgb *>(m_image.bits());
    fillBands(pixels, grid, lines);
    for (const PlotLine &line : lines) {
        strokeLine(pixels, grid, line);
    }
    painter.drawImage(QRectF(grid.origin, QSizeF(m_image.size()) / scale), m_image);
}

} // namespace cyclesight
