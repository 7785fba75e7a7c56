#include "charts/plots/row_plot.h"

#include "charts/painting/labels.h"

#include <QCategoryAxis>

#include <cmath>

namespace cyclesight {
namespace {

constexpr double highestRow = 36;
constexpr double axisHeight = 22;
constexpr double nameSpacing = 6;

} // namespace

RowPlot::RowPlot(QChart &chart) : Plot(chart), m_axis(chart, Qt::AlignBottom) {}

void RowPlot::arrangeNames(std::vector<CounterLabel> labels, std::size_t rowCount, double figureColumnWidth,
                           double headerHeight)
{
    const double height = area().height() - headerHeight - axisHeight;
    const auto fitting = std::min(labels.size(), static_cast<std::size_t>(std::max(height / lowestRow, 1.0)));
    m_counterLabels = std::move(labels);
    m_counterLabels.resize(fitting);
    const std::size_t leftOut = rowCount - fitting;
    m_moreText = leftOut > 0 ? tr("+%1 more").arg(leftOut) : QString();

    QStringList names;
    double nameWidth = textWidth(smallFont(), m_moreText);
    for (const CounterLabel &counterLabel : m_counterLabels) {
        names.append(counterLabel.name);
        nameWidth = std::max(nameWidth, textWidth(strongFont(), printable(counterLabel.name)));
    }
    nameWidth = std::min(nameWidth, std::floor((area().width() - figureColumnWidth) * 0.4));
    m_labels = fittedNames(names, strongFont(), nameWidth);
    m_box = area().adjusted(nameWidth + nameSpacing, headerHeight, -figureColumnWidth, 0);
    m_box.setHeight(std::min(std::floor(height / fitting), highestRow) * fitting + axisHeight);
}

void RowPlot::arrangeAxis(Quantity quantity, ValueRange values, bool logarithmic)
{
    const int maxTicks = std::clamp(static_cast<int>(m_box.width() / 62) + 1, 2, 11);
    m_scale = roundScale(quantity, values, logarithmic, maxTicks);
    const std::vector<Tick> ticks = valueTicks(quantity, m_scale, maxTicks);
    m_axis.show(ticks, theme());
    // Qt Charts hides a label that overhangs its axis, so the axis is longer than the scale.
    const double scalePixels = std::max(m_box.width() - 50, 40.0);
    const auto overhang = [&](const Tick &tick, double distance) {
        return std::max((textWidth(smallFont(), tick.label) / 2 + 5) / scalePixels - distance, 0.0);
    };
    m_axis.axis()->setRange(ticks.empty() ? 0 : -overhang(ticks.front(), ticks.front().position),
                            ticks.empty() ? 1 : 1 + overhang(ticks.back(), 1 - ticks.back().position));
    placeChart(m_box);
}

QRectF RowPlot::rowBox(std::size_t row) const
{
    const QRectF plot = plotArea();
    const double height = plot.height() / rowsShown();
    return {area().left(), plot.top() + row * height, area().width(), height};
}

std::optional<std::size_t> RowPlot::rowAt(QPointF position) const
{
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        if (rowBox(row).contains(position)) {
            return row;
        }
    }
    return std::nullopt;
}

double RowPlot::xOf(double value) const
{
    const QCategoryAxis &axis = *m_axis.axis();
    const double position = std::clamp(m_scale.position(value), 0.0, 1.0);
    return plotArea().left() + (position - axis.min()) / (axis.max() - axis.min()) * plotArea().width();
}

void RowPlot::drawNames(QPainter &painter) const
{
    // Qt Charts closes its grid with a line at each end of the axis, where no value of ours lies.
    const QRectF plot = plotArea();
    for (const double end : {plot.left(), plot.right()}) {
        if (end < xOf(m_scale.low) - 2 || end > xOf(m_scale.high) - 1) {
            painter.fillRect(QRectF(end - 1.5, plot.top() - 1, 3, plot.height() + 2), theme().panel);
        }
    }
    const double nameWidth = m_box.left() - nameSpacing - area().left();
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        const QRectF box = rowBox(row);
        const bool chosen = isSelected(m_counterLabels[row]);
        if (chosen) {
            drawSelectedRow(painter, box, theme());
        }
        drawLabel(painter, {box.topLeft(), QSizeF(nameWidth, box.height())}, m_labels[static_cast<qsizetype>(row)],
                  chosen ? strongFont() : labelFont(), theme().text);
    }
    if (!m_moreText.isEmpty()) {
        drawLabel(painter, {area().left(), plotArea().bottom(), nameWidth, axisHeight}, m_moreText, smallFont(),
                  theme().dimText);
    }
}

} // namespace cyclesight
