#include "charts/painting/labels.h"
#include "charts/plots/plot.h"

#include <QChart>
#include <QPieSeries>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cyclesight {
namespace {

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
    double m_figureColumnWidth = 0;
};

/// As parts of the ring's box. The rest is for the arcs that mark bottlenecks.
constexpr double ringSize = 0.92;
constexpr double holeSize = 0.58;
constexpr double lowestListRow = 16;
constexpr double highestListRow = 26;
constexpr double ringSpacing = 18;

PiePlot::PiePlot(QChart &chart) : Plot(chart), m_series(new QPieSeries)
{
    m_series->setPieSize(ringSize);
    m_series->setHoleSize(holeSize);
    chart.addSeries(m_series);
}

void PiePlot::arrange()
{
    const auto &slices = data().slices;
    QStringList names;
    double nameWidth = 0;
    double taggedWidth = 0;
    m_figureColumnWidth = textWidth(strongFont(), "00.0 %") + 8;
    m_tag = tr("▲ bottleneck");
    for (const PieChart::Slice &slice : slices) {
        const double width =
            textWidth(slice.highlighted ? strongFont() : labelFont(), printable(slice.counterLabel.name));
        names.append(slice.counterLabel.name);
        nameWidth = std::max(nameWidth, width);
        taggedWidth = std::max(taggedWidth, slice.highlighted ? width + textWidth(smallFont(), m_tag) + 6 : 0);
        m_figureColumnWidth = std::max(m_figureColumnWidth, textWidth(strongFont(), slice.figure) + 8);
    }
    const double frame = swatchWidth + m_figureColumnWidth;
    const double count = slices.size();
    const double wanted = std::max({frame + nameWidth, frame + taggedWidth, 180.0});
    const double besideList = area().width() - ringSpacing;
    const double minDiameter = std::max(std::min(area().width() * 0.42, besideList - 160), 40.0);
    const double diameterBeside = std::min(area().height(), std::max(besideList - wanted, minDiameter));
    const double diameterAbove = std::min(area().width(), area().height() - count * 20 - 10);
    if (diameterAbove > diameterBeside) {
        const double width = std::min(std::max(wanted, 240.0), area().width());
        const double top = area().top() + (area().height() - diameterAbove - count * 20 - 10) / 2;
        m_ring = {area().center().x() - diameterAbove / 2, top, diameterAbove, diameterAbove};
        m_list = {area().center().x() - width / 2, m_ring.bottom() + 10, width, count * 20};
    } else {
        const double spare = besideList - diameterBeside;
        const double width = std::min(wanted + 40, spare);
        const double spacing = ringSpacing + std::min((spare - width) / 3, 40.0);
        const double height = std::min(count * highestListRow, area().height());
        m_ring = {area().center().x() - (diameterBeside + spacing + width) / 2,
                  area().center().y() - diameterBeside / 2, diameterBeside, diameterBeside};
        m_list = {m_ring.right() + spacing, area().center().y() - height / 2, width, height};
    }
    if (frame + taggedWidth > m_list.width()) {
        m_tag = "▲";
    }
    m_labels = fittedNames(names, labelFont(), m_list.width() - frame);
    const QStringList tagged = fittedNames(names, strongFont(), m_list.width() - frame - (m_tag.size() == 1 ? 14 : 0));
    for (qsizetype index = 0; index < names.size(); ++index) {
        if (slices[static_cast<std::size_t>(index)].highlighted) {
            m_labels[index] = tagged[index];
        }
    }

    m_listed.resize(slices.size());
    std::iota(m_listed.begin(), m_listed.end(), 0);
    while (m_listed.size() > 1 && m_listed.size() * lowestListRow > m_list.height()) {
        m_listed.erase(std::ranges::min_element(m_listed, {}, [&](std::size_t index) { return slices[index].share; }));
    }
    placeChart(m_ring);
    arrangeSlices();
}

void PiePlot::arrangeSlices()
{
    const auto &slices = data().slices;
    if (m_series->count() != std::ssize(slices)) {
        m_series->clear();
        for (const PieChart::Slice &slice : slices) {
            m_series->append(QString(), slice.share);
        }
    }
    const QList<QPieSlice *> shown = m_series->slices();
    for (qsizetype index = 0; index < shown.size(); ++index) {
        const PieChart::Slice &slice = slices[index];
        shown[index]->setValue(slice.share);
        shown[index]->setBrush(colourOf(slice));
        shown[index]->setPen(QPen(theme().panel, 1.5, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    }
}

QColor PiePlot::colourOf(const PieChart::Slice &slice) const
{
    return slice.remainder ? theme().tinted(theme().neutral, slice.idle ? 0.2 : 0.55)
                           : theme().counterColour(slice.counterLabel.counter);
}

QRectF PiePlot::rowBox(std::size_t row) const
{
    const double height = m_list.height() / m_listed.size();
    return {m_list.left(), m_list.top() + row * height, m_list.width(), height};
}

void PiePlot::draw(QPainter &painter) const
{
    const auto &slices = data().slices;
    const QList<QPieSlice *> shown = m_series->slices();
    const double radius = plotArea().width() * ringSize / 2 + 3;
    for (qsizetype index = 0; index < shown.size(); ++index) {
        if (slices[index].highlighted) {
            // QPainter counts sixteenths of a degree, anticlockwise from three o'clock.
            painter.setPen(QPen(theme().caution, 2.5, Qt::SolidLine, Qt::FlatCap));
            painter.setBrush(Qt::NoBrush);
            painter.drawArc(QRectF(plotArea().center() - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)),
                            qRound((89.4 - shown[index]->startAngle()) * 16),
                            qRound((1.2 - shown[index]->angleSpan()) * 16));
        }
    }
    drawCentre(painter);
    for (std::size_t row = 0; row < m_listed.size(); ++row) {
        const PieChart::Slice &slice = slices[m_listed[row]];
        const QRectF box = rowBox(row);
        if (isSelected(slice.counterLabel)) {
            drawSelectedRow(painter, box, theme());
        }
        const QFont &font = slice.highlighted ? strongFont() : labelFont();
        const QColor colour = slice.counterLabel.counter == noCounter ? theme().dimText : theme().text;
        const QString &label = m_labels[static_cast<qsizetype>(m_listed[row])];
        drawSwatch(painter, box, colourOf(slice));
        drawLabel(painter, box.adjusted(swatchWidth, 0, 0, 0), label, font, colour);
        drawLabel(painter, box, slice.figure, font, colour, Qt::AlignRight);
        if (slice.highlighted) {
            drawLabel(painter, box.adjusted(swatchWidth + textWidth(font, label) + 6, 0, 0, 0), m_tag, smallFont(),
                      theme().caution);
        }
    }
}

void PiePlot::drawCentre(QPainter &painter) const
{
    const auto &slices = data().slices;
    // The selected slice, or else the first that is not idle or unmeasured.
    const PieChart::Slice &slice = *std::ranges::max_element(
        slices, {}, [this](const auto &each) { return std::pair(isSelected(each.counterLabel), !each.remainder); });
    const double hole = plotArea().width() * holeSize;
    if (hole < 56) {
        return;
    }
    const int pixels = std::clamp(static_cast<int>(hole / 5), 13, 40);
    const QPointF centre = plotArea().center();
    const double width = hole * 0.82;
    drawLabel(painter, {centre.x() - width / 2, centre.y() - pixels * 0.5 - 8, width, static_cast<double>(pixels)},
              slice.figure, interfaceFont(pixels, QFont::DemiBold), theme().text, Qt::AlignHCenter);
    const QFont &font = hole < 120 ? smallFont() : labelFont();
    drawLabel(painter, {centre.x() - width / 2, centre.y() + pixels * 0.55 - 6, width, 14},
              fittedNames({slice.counterLabel.name}, font, width).constFirst(), font, theme().dimText,
              Qt::AlignHCenter);
}

std::optional<std::size_t> PiePlot::sliceAt(QPointF position) const
{
    const QLineF ray(plotArea().center(), position);
    const double size = 2 * ray.length() / plotArea().width();
    if (size < holeSize || size > 1) {
        return std::nullopt;
    }
    const double clockwise = std::fmod(450 - ray.angle(), 360);
    const QList<QPieSlice *> shown = m_series->slices();
    for (qsizetype index = 0; index < shown.size(); ++index) {
        if (clockwise < shown[index]->startAngle() + shown[index]->angleSpan()) {
            return index;
        }
    }
    return std::nullopt;
}

Readout PiePlot::readoutAt(QPointF position) const
{
    Readout readout;
    std::optional<std::size_t> index = sliceAt(position);
    for (std::size_t row = 0; row < m_listed.size(); ++row) {
        if (rowBox(row).contains(position)) {
            index = m_listed[row];
        }
        if (index == m_listed[row]) {
            readout.shade = rowBox(row).adjusted(-5, 0, 5, 0);
        }
    }
    if (index) {
        const PieChart::Slice &slice = data().slices[*index];
        readout.heading = slice.counterLabel.name;
        readout.counter = slice.counterLabel.counter;
        readout.rows = {{.label = tr("share"),
                         .figure = slice.figure,
                         .annotation = slice.highlighted ? tr("bottleneck") : QString()}};
    }
    return readout;
}

} // namespace

Plot *addPlot(QChart &chart, const PieChart & /*kind*/)
{
    return new PiePlot(chart);
}

} // namespace cyclesight
