#include "charts/painting/labels.h"
#include "charts/plots/plot.h"
#include "charts/plots/squarify.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

/// Shows a TreemapChart.
class TreemapPlot : public Plot {
public:
    explicit TreemapPlot(QChart &chart) : Plot(chart) {}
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

constexpr double tileLineHeight = 16;

/// On whole pixels, with a gap to the right and below where the box can spare one.
QRectF snappedTile(const QRectF &box, double gap)
{
    const QRectF whole(QPointF(std::round(box.left()), std::round(box.top())),
                       QPointF(std::round(box.right()), std::round(box.bottom())));
    return whole.adjusted(0, 0, whole.width() > 2 * gap ? -gap : 0, whole.height() > 2 * gap ? -gap : 0);
}

void TreemapPlot::arrange()
{
    std::vector<double> weights;
    std::ranges::transform(data().groups, std::back_inserter(weights), &TreemapChart::Group::value);
    const std::vector<QRectF> boxes = squarify(weights, area());
    m_groups.clear();
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const TreemapChart::Group &group = data().groups[index];
        QRectF box = snappedTile(boxes[index], 2);
        PlacedGroup &placed = m_groups.emplace_back();
        if (!group.name.isEmpty() && box.width() > 60 && box.height() > 3 * tileLineHeight) {
            placed.heading = {box.topLeft(), QSizeF(box.width(), tileLineHeight + 2)};
            box.setTop(placed.heading.bottom());
        }
        weights.clear();
        std::ranges::transform(group.tiles, std::back_inserter(weights), &TreemapChart::Tile::value);
        for (const QRectF &tile : squarify(weights, box)) {
            placed.tiles.push_back(snappedTile(tile, 1));
        }
    }
    placeChart(area());
}

QColor TreemapPlot::fillOf(std::size_t group, const TreemapChart::Tile &tile) const
{
    const double strength = theme().dark ? 0.42 : 0.34;
    if (tile.growth > 0 || tile.growth < 0) {
        return theme().tinted(tile.growth > 0 ? theme().caution : theme().good,
                              strength * (0.6 + 0.7 * std::abs(tile.growth)));
    }
    if (data().compares || tile.remainder) {
        return theme().tinted(theme().neutral, 0.22);
    }
    return theme().tinted(
        theme().counterColour(standInCounter(static_cast<std::uint32_t>(group % colourSlots::firstMuted))), strength);
}

void TreemapPlot::drawTile(QPainter &painter, const TreemapChart::Tile &tile, const QRectF &box,
                           const QColor &fill) const
{
    painter.fillRect(box, fill);
    if (tile.marked) {
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box.adjusted(1, 1, -1, -1));
    }
    if (box.width() < 44 || box.height() < tileLineHeight + 2) {
        return;
    }
    const QRectF line(box.left() + 5, box.top() + 2, box.width() - 8, tileLineHeight);
    drawLabel(painter, line, tile.name, labelFont(), theme().text);
    if (box.height() >= 2 * tileLineHeight + 2 && textWidth(smallFont(), tile.figure) <= line.width()) {
        drawLabel(painter, line.translated(0, tileLineHeight - 1), tile.figure, smallFont(), theme().text);
    }
}

void TreemapPlot::draw(QPainter &painter) const
{
    for (std::size_t index = 0; index < m_groups.size(); ++index) {
        const TreemapChart::Group &group = data().groups[index];
        const PlacedGroup &placed = m_groups[index];
        if (!placed.heading.isEmpty()) {
            drawLabel(painter, placed.heading.adjusted(1, 0, -3, 0), group.name, strongFont(), theme().dimText);
        }
        for (std::size_t tile = 0; tile < placed.tiles.size(); ++tile) {
            if (!placed.tiles[tile].isEmpty()) {
                drawTile(painter, group.tiles[tile], placed.tiles[tile], fillOf(index, group.tiles[tile]));
            }
        }
    }
}

Readout TreemapPlot::readoutAt(QPointF position) const
{
    for (std::size_t index = 0; index < m_groups.size(); ++index) {
        const std::vector<QRectF> &tiles = m_groups[index].tiles;
        const auto found =
            std::ranges::find_if(tiles, [&](const QRectF &box) { return box.adjusted(0, 0, 1, 1).contains(position); });
        if (found != tiles.end()) {
            const TreemapChart::Group &group = data().groups[index];
            const TreemapChart::Tile &tile = group.tiles[static_cast<std::size_t>(found - tiles.begin())];
            return {
                .heading = group.name,
                .rows = {{.label = tile.name, .figure = tile.figure, .annotation = tile.annotation, .strong = true}},
                .shade = *found};
        }
    }
    return {};
}

} // namespace

Plot *addPlot(QChart &chart, const TreemapChart & /*kind*/)
{
    return new TreemapPlot(chart);
}

} // namespace cyclesight
