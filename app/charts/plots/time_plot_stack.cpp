// How TimePlot shows a chart whose series are stacked.

#include "charts/plots/time_plot.h"

namespace cyclesight {
namespace {

/// Two sums in one chart must differ, and the later is the less important.
QColor stackColour(const TimeChart &chart, const TimeChart::Series &series, const Theme &theme)
{
    const bool secondSum = series.subject.counter == noCounter && &series != &chart.series.front();
    return theme.tinted(theme.counterColour(series.subject.counter), secondSum ? 0.6 : 0.9);
}

} // namespace

void TimePlot::drawStack(QPainter &painter) const
{
    const bool anySelected =
        std::ranges::any_of(data().series, [this](const auto &series) { return isSelected(series.subject); });
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (const TimeChart::Series &series : data().series) {
        const QColor colour = stackColour(data(), series, theme());
        painter.setBrush(anySelected && !isSelected(series.subject) ? theme().tinted(colour, 0.45) : colour);
        // One outline for adjoining columns, or a scaled SVG would show their seams.
        QPolygon outline;
        for (std::size_t index = 1; index < series.points.size(); ++index) {
            const TimeChart::Point &point = series.points[index - 1];
            if (series.points[index].afterGap) {
                painter.drawPolygon(std::exchange(outline, {}));
                continue;
            }
            for (const Seconds edge : {point.at, series.points[index].at}) {
                outline.append(QPointF(xOf(edge), yOf(point.max)).toPoint());
                outline.prepend(QPointF(xOf(edge), yOf(point.min)).toPoint());
            }
        }
        painter.drawPolygon(outline);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void TimePlot::readStack(Readout &readout, Seconds moment, double y) const
{
    readout.heading = momentInView(moment, m_range);
    double sum = 0;
    for (const TimeChart::Series &series : data().series) {
        const auto next = std::ranges::upper_bound(series.points, moment, {}, &TimeChart::Point::at);
        if (next == series.points.begin() || next == series.points.end() || next->afterGap) {
            continue;
        }
        const TimeChart::Point &point = *std::prev(next);
        const bool hit = yOf(point.max) <= y && y < yOf(point.min);
        const QString figure = valueText(data().quantity, point.value);
        // From the top down, as they are painted.
        readout.rows.insert(readout.rows.begin(), {series.subject.counter, series.subject.name, figure, {}, hit});
        readout.counter = hit ? series.subject.counter : readout.counter;
        sum = point.max;
    }
    if (readout.rows.size() > 1) {
        readout.rows.insert(readout.rows.begin(), {.label = tr("together"), .figure = valueText(data().quantity, sum)});
    }
}

} // namespace cyclesight
