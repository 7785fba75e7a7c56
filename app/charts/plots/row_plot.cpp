#include "charts/plots/row_plot.h"

#include "charts/model/chart_text.h"

#include <QCategoryAxis>

namespace cyclesight {
namespace {

constexpr double lowestRow = 18;
constexpr double highestRow = 36;
constexpr double axisRoom = 22;
constexpr double nameSpacing = 6;

} // namespace

RowPlot::RowPlot(QChart &chart) : Plot(chart), m_axis(chart, Qt::AlignBottom) {}

void RowPlot::arrangeRows(const std::vector<Subject> &subjects, double figureRoom, double headerHeight)
{
    const double height = area().height() - headerHeight - axisRoom;
    const auto fitting = std::min(subjects.size(), static_cast<std::size_t>(std::max(height / lowestRow, 1.0)));
    m_subjects.assign(subjects.begin(), subjects.begin() + static_cast<std::ptrdiff_t>(fitting));
    m_rowsLeftOut = subjects.size() - fitting;

    QStringList names;
    double nameRoom = m_rowsLeftOut > 0 ? 60 : 0;
    for (const Subject &subject : m_subjects) {
        names.append(subject.name);
        nameRoom = std::max(nameRoom, textWidth(strongFont(), printable(subject.name)));
    }
    nameRoom = std::min(nameRoom, std::floor((area().width() - figureRoom) * 0.4));
    m_labels = fittedNames(names, strongFont(), nameRoom);
    m_box = area().adjusted(nameRoom + nameSpacing, headerHeight, -figureRoom, 0);
    m_box.setHeight(std::min(std::floor(height / fitting), highestRow) * fitting + axisRoom);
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

std::size_t RowPlot::maxRows() const
{
    return static_cast<std::size_t>(std::max(area().height() / lowestRow, 1.0));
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
    const double nameRoom = m_box.left() - nameSpacing - area().left();
    for (std::size_t row = 0; row < rowsShown(); ++row) {
        const QRectF box = rowBox(row);
        const bool chosen = isSelected(m_subjects[row]);
        if (chosen) {
            drawSelectedRow(painter, box, theme());
        }
        drawLabel(painter, {box.topLeft(), QSizeF(nameRoom, box.height())}, m_labels[static_cast<qsizetype>(row)],
                  chosen ? strongFont() : labelFont(), theme().text);
    }
    if (m_rowsLeftOut > 0) {
        drawLabel(painter, {area().left(), plotArea().bottom(), nameRoom, axisRoom}, tr("+%1 more").arg(m_rowsLeftOut),
                  smallFont(), theme().dimText);
    }
}

} // namespace cyclesight
