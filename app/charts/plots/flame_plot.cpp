#include "charts/plots/flame_plot.h"

#include "charts/painting/labels.h"
#include "charts/plots/plot.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cyclesight {
namespace {

/// Shows a FlameChart. A readout's item is a frame.
class FlamePlot : public Plot {
public:
    explicit FlamePlot(QChart &chart) : Plot(chart) {}
    Readout readoutAt(QPointF position) const override;

private:
    void arrange() override;
    void draw(QPainter &painter) const override;

    const FlameChart &data() const { return std::get<FlameChart>(description().content); }
    /// Empty for a frame that is too deep or too narrow to show.
    QRectF boxOf(const FlameChart::Frame &frame) const;
    void drawFrame(QPainter &painter, const FlameChart::Frame &frame, const QRectF &box) const;
    void drawTexts(QPainter &painter, const FlameChart::Frame &frame, QRectF box, const QColor &textColour) const;

    std::vector<double> m_edges; ///< Of the levels that fit, from the top of the area.
    QString m_footnote;
};

constexpr int lowestFlameRow = 16;
constexpr int highestFlameRow = 52;
constexpr double twoLineFlameRow = 36;
constexpr double footnoteHeight = 22;
constexpr double highestHeadingRow = 26;

/// The top of each level and the bottom of the last. A level of nothing but headings needs less room.
std::vector<double> flameLevelEdges(const FlameChart &chart, double rowHeight)
{
    std::vector<double> edges(chart.levels() + 1, std::min(rowHeight, highestHeadingRow));
    for (const FlameChart::Frame &frame : chart.frames) {
        edges[frame.depth + 1] = frame.heading ? edges[frame.depth + 1] : rowHeight;
    }
    edges.front() = 0;
    std::partial_sum(edges.begin(), edges.end(), edges.begin());
    return edges;
}

void FlamePlot::arrange()
{
    const int levels = data().levels();
    const bool hasFootnote = !data().footnote.isEmpty() || levels * lowestFlameRow > area().height();
    const double height = area().height() - (hasFootnote ? footnoteHeight : 0);
    int rowHeight = highestFlameRow;
    do {
        m_edges = flameLevelEdges(data(), rowHeight);
        rowHeight -= 2;
    } while (m_edges.back() > height && rowHeight >= lowestFlameRow);
    std::erase_if(m_edges, [height](double edge) { return edge > std::max(height, 0.0); });
    m_footnote = data().footnote;
    if (const auto leftOut = levels + 1 - std::ssize(m_edges); leftOut > 0) {
        m_footnote = tr("Deeper levels left out: %1. %2").arg(QString::number(leftOut), m_footnote);
    }
    placeChart(area());
}

QRectF FlamePlot::boxOf(const FlameChart::Frame &frame) const
{
    const double left = std::round(area().left() + frame.start * area().width());
    const double width = std::round(area().left() + (frame.start + frame.width) * area().width()) - left;
    if (frame.depth + 1 >= std::ssize(m_edges) || width <= 0) {
        return {};
    }
    const double height = m_edges[frame.depth + 1] - m_edges[frame.depth];
    const double gap = height > 22 ? 2 : 1;
    return {left, std::round(area().top()) + m_edges[frame.depth], std::max(width - (width > 8 ? gap : 1), 1.0),
            height - gap};
}

void FlamePlot::draw(QPainter &painter) const
{
    for (const FlameChart::Frame &frame : data().frames) {
        if (const QRectF box = boxOf(frame); !box.isEmpty()) {
            drawFrame(painter, frame, box);
        }
    }
    if (!m_footnote.isEmpty()) {
        const QRectF line(area().left(), area().top() + m_edges.back() + 4, area().width(), footnoteHeight - 4);
        drawLabel(painter, line, m_footnote, labelFont(), theme().dimText);
    }
}

void FlamePlot::drawFrame(QPainter &painter, const FlameChart::Frame &frame, const QRectF &box) const
{
    constexpr double narrowestRounded = 10;
    constexpr double narrowestLabelled = 34;
    const QColor fill = flameFrameColour(frame, theme());
    const double radius = box.width() >= narrowestRounded ? 3 : 0;
    if (radius > 0) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(fill);
        painter.drawRoundedRect(box, radius, radius);
    } else {
        painter.fillRect(box.toRect(), fill);
    }
    if (const bool current = data().current == frame.key; current || isSelected(frame.counterLabel)) {
        // The inner line keeps the outer one apart from a fill of any colour.
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(theme().panel, 1));
        if (box.width() >= narrowestRounded) {
            painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), 2, 2);
        }
        painter.setPen(QPen(current ? theme().accent : theme().text, 2));
        painter.drawRoundedRect(box, radius, radius);
    }
    if (box.width() >= narrowestLabelled) {
        drawTexts(painter, frame, box.adjusted(box.width() > 70 ? 8 : 4, 0, -3, 0),
                  frame.faded ? theme().dimText : textColourOn(fill));
    }
}

void FlamePlot::drawTexts(QPainter &painter, const FlameChart::Frame &frame, QRectF box, const QColor &textColour) const
{
    const QColor figureColour = frame.counterLabel.counter == noCounter && !frame.tint ? theme().dimText : textColour;
    const QFont &font = frame.heading || frame.faded ? labelFont() : strongFont();
    QString name = printable(frame.counterLabel.name);
    if (textWidth(font, name) > box.width() && !name.endsWith('/')) {
        // The module is left out first, because neighbours often have the same one.
        name = name.section('/', -1);
    }
    const double figureWidth = textWidth(smallFont(), frame.figure);
    if (box.height() >= twoLineFlameRow && figureWidth <= box.width()) {
        constexpr double lineHeight = 15;
        box = {box.left(), box.center().y() - lineHeight, box.width(), lineHeight};
        drawLabel(painter, box, name, font, textColour);
        drawLabel(painter, box.translated(0, lineHeight + 1), frame.figure, smallFont(), figureColour);
        return;
    }
    drawLabel(painter, box, name, font, textColour);
    box.setLeft(box.left() + textWidth(font, name) + 8);
    if (figureWidth <= box.width()) {
        drawLabel(painter, box, frame.figure, smallFont(), figureColour);
    }
}

Readout FlamePlot::readoutAt(QPointF position) const
{
    for (std::size_t index = 0; index < data().frames.size(); ++index) {
        const FlameChart::Frame &frame = data().frames[index];
        const QRectF box = boxOf(frame);
        if (box.isEmpty() || !box.adjusted(0, 0, 1, 1).contains(position)) {
            continue;
        }
        Readout readout{.heading = frame.counterLabel.name,
                        .counter = frame.heading ? noCounter : frame.counterLabel.counter,
                        .shade = box,
                        .item = index};
        readout.addDetails(frame.details);
        return readout;
    }
    return {};
}

} // namespace

QColor flameFrameColour(const FlameChart::Frame &frame, const Theme &theme)
{
    const double strength = frame.faded ? 0.22 : 1;
    if (frame.tint) {
        return theme.tinted(theme.*frame.tint->colour, frame.tint->amount * strength);
    }
    if (frame.heading) {
        const bool task = frame.counterLabel.counter != noCounter;
        return theme.tinted(theme.counterColour(frame.counterLabel.counter),
                            (task ? 0.3 : 0.22) * std::max(strength, 0.5));
    }
    return theme.tinted(theme.counterColour(frame.counterLabel.counter), 0.9 * strength);
}

int flameHeight(const FlameChart &chart, int rowHeight)
{
    constexpr double margins = 20;
    return static_cast<int>(flameLevelEdges(chart, rowHeight).back() + margins +
                            (chart.footnote.isEmpty() ? 0 : footnoteHeight));
}

Plot *addPlot(QChart &chart, const FlameChart & /*kind*/)
{
    return new FlamePlot(chart);
}

} // namespace cyclesight
