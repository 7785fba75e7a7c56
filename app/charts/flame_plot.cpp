#include "charts/flame_plot.h"

#include "charts/chart_text.h"

namespace cyclesight {
namespace {

constexpr double lowestFlameRow = 16;
constexpr double highestFlameRow = 46;
constexpr double twoLineFlameRow = 38;
constexpr double footnoteRoom = 22;

} // namespace

int flameHeight(const FlameChart &chart, int rowHeight)
{
    constexpr int margins = 20;
    return chart.levels() * rowHeight + margins + (chart.footnote.isEmpty() ? 0 : static_cast<int>(footnoteRoom));
}

FlamePlot::FlamePlot(QChart &chart) : Plot(chart) {}

void FlamePlot::arrange()
{
    const int levels = data().levels();
    const bool hasFootnote = !data().footnote.isEmpty() || levels * lowestFlameRow > area().height();
    const double height = area().height() - (hasFootnote ? footnoteRoom : 0);
    m_rowHeight = std::clamp(std::floor(height / levels), lowestFlameRow, highestFlameRow);
    m_levelsShown = std::min(levels, static_cast<int>(height / m_rowHeight));
    m_footnote = data().footnote;
    if (m_levelsShown < levels) {
        m_footnote = tr("Deeper levels left out: %1. %2").arg(QString::number(levels - m_levelsShown), m_footnote);
    }
    placeChart(area());
}

QRectF FlamePlot::boxOf(const FlameChart::Frame &frame) const
{
    const double left = std::round(area().left() + frame.start * area().width());
    const double width = std::round(area().left() + (frame.start + frame.width) * area().width()) - left;
    if (frame.depth >= m_levelsShown || width <= 0) {
        return {};
    }
    const double gap = m_rowHeight > 24 ? 2 : 1;
    const double top = std::round(area().top()) + frame.depth * m_rowHeight;
    return {left, top, std::max(width - (width > 8 ? gap : 1), 1.0), m_rowHeight - gap};
}

QColor FlamePlot::fillOf(const FlameChart::Frame &frame) const
{
    const double strength = frame.faded ? 0.3 : 1;
    if (frame.tint) {
        return theme().tinted(theme().*frame.tint->ink, frame.tint->amount * strength);
    }
    if (frame.heading) {
        return theme().tinted(theme().neutral, 0.24 * std::max(strength, 0.5));
    }
    return theme().tinted(theme().counterColour(frame.subject.counter), (theme().dark ? 0.42 : 0.34) * strength);
}

void FlamePlot::draw(QPainter &painter) const
{
    for (const FlameChart::Frame &frame : data().frames) {
        if (const QRectF box = boxOf(frame); !box.isEmpty()) {
            drawFrame(painter, frame, box);
        }
    }
    if (!m_footnote.isEmpty()) {
        const double top = area().top() + m_levelsShown * m_rowHeight + 4;
        drawLabel(painter, {area().left(), top, area().width(), footnoteRoom - 4}, m_footnote, labelFont(),
                  theme().dimText);
    }
}

void FlamePlot::drawFrame(QPainter &painter, const FlameChart::Frame &frame, const QRectF &box) const
{
    constexpr double edgeWidth = 3;
    painter.fillRect(box, fillOf(frame));
    // The fill is pale so that text reads on it; the edge has the colour that the counter has everywhere.
    if (frame.subject.counter != noCounter && !frame.tint) {
        const QColor colour = theme().tinted(theme().counterColour(frame.subject.counter), frame.faded ? 0.3 : 1);
        painter.fillRect(QRectF(box.topLeft(), QSizeF(std::min(edgeWidth, box.width()), box.height())), colour);
    }
    if (const bool current = data().current == frame.key; current || isSelected(frame.subject)) {
        painter.setPen(QPen(current ? theme().accent : theme().text, current ? 2 : 1, Qt::SolidLine, Qt::SquareCap,
                            Qt::MiterJoin));
        painter.setBrush(Qt::NoBrush);
        const double inset = painter.pen().widthF() / 2;
        painter.drawRect(box.adjusted(inset, inset, -inset, -inset));
    }
    constexpr double narrowestLabelled = 30;
    if (box.width() >= narrowestLabelled) {
        drawTexts(painter, frame, box.adjusted(edgeWidth + (box.width() > 70 ? 6 : 3), 0, -3, 0));
    }
}

void FlamePlot::drawTexts(QPainter &painter, const FlameChart::Frame &frame, QRectF box) const
{
    const QColor ink = frame.faded ? theme().dimText : theme().text;
    const QColor quietInk = frame.faded || frame.heading ? theme().dimText : theme().tinted(theme().text, 0.85);
    const QFont &font = frame.heading || frame.faded ? labelFont() : strongFont();
    QString name = printable(frame.subject.name);
    if (const qsizetype slash = name.lastIndexOf('/'); slash > 0 && textWidth(font, name) > box.width()) {
        // The module is what neighbours share.
        name = QChar(0x2026) + name.mid(slash + 1);
    }
    const double figureWidth = textWidth(smallFont(), frame.figure);
    if (m_rowHeight >= twoLineFlameRow) {
        constexpr double lineHeight = 16;
        box = {box.left(), box.center().y() - lineHeight, box.width(), lineHeight};
        drawLabel(painter, box, name, font, ink);
        if (figureWidth <= box.width()) {
            drawLabel(painter, box.translated(0, lineHeight), frame.figure, smallFont(), quietInk);
        }
        return;
    }
    drawLabel(painter, box, name, font, ink);
    box.setLeft(box.left() + textWidth(font, name) + 8);
    if (figureWidth <= box.width()) {
        drawLabel(painter, box, frame.figure, smallFont(), quietInk);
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
        Readout readout{.heading = frame.subject.name,
                        .counter = frame.heading ? noCounter : frame.subject.counter,
                        .shade = box,
                        .item = index};
        for (const ChartDetail &detail : frame.details) {
            readout.rows.push_back({.label = detail.label, .figure = detail.figure, .aside = detail.aside});
        }
        return readout;
    }
    return {};
}

} // namespace cyclesight
