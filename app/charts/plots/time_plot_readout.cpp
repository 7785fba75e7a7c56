// What TimePlot says of the point under the pointer.

#include "charts/plots/time_plot.h"
#include "charts/plots/time_points.h"

namespace cyclesight {

const TimeChart::Point *TimePlot::pointNear(const TimeChart::Series &series, QPointF position) const
{
    // Within this reach the height decides, so that a spike one pixel wide can be hit.
    constexpr double snap = 5;
    constexpr double reach = 40;
    const Seconds perPixel = m_range.length() / m_plot.width();
    const Seconds moment = m_range.from + (position.x() - m_plot.left()) * perPixel;
    const TimeChart::Point *nearest = nullptr;
    std::pair<double, double> least(std::numeric_limits<double>::infinity(), 0);
    for (const TimeChart::Point &point : pointsAround(series, {moment - reach * perPixel, moment + reach * perPixel})) {
        const double across = std::abs(xOf(point.at) - position.x());
        if (across > reach || !isDrawable(point) || point.at < m_range.from || point.at > m_range.to) {
            continue;
        }
        const double off = std::max({yOf(point.max) - position.y(), position.y() - yOf(point.min), 0.0});
        const std::pair<double, double> distance(std::max(across, snap), std::hypot(across, off));
        if (distance < least) {
            least = distance;
            nearest = &point;
        }
    }
    return nearest;
}

Readout TimePlot::readoutAt(QPointF position) const
{
    if (!m_plot.adjusted(-2, -4, 2, 4).contains(position)) {
        return m_legend.readoutAt(position);
    }
    const Seconds moment = m_range.from + (position.x() - m_plot.left()) / m_plot.width() * m_range.length();
    const double x = std::floor(position.x()) + 0.5;
    Readout readout{.cursor = QLineF(x, m_plot.top(), x, m_plot.bottom())};
    if (std::ranges::any_of(data().gaps, [moment](TimeRange gap) { return gap.contains(moment); })) {
        readout.heading = tr("%1, no data").arg(momentInView(moment, m_range));
        return readout;
    }
    if (data().stacked) {
        readStack(readout, moment, position.y());
        return readout;
    }
    constexpr double pickingDistance = 12;
    double least = pickingDistance;
    std::size_t picked = 0;
    for (const TimeChart::Series &series : data().series) {
        const TimeChart::Point *point = pointNear(series, position);
        if (point == nullptr) {
            continue;
        }
        const QString sign = series.estimated ? "~" : "";
        const auto text = [&](double value) { return sign + valueText(data().quantity, value); };
        readout.rows.push_back({series.subject.counter, series.subject.name, text(point->value),
                                point->min < point->max ? text(point->min) + " – " + text(point->max) : QString()});
        // A line wins over another series' band that it runs through.
        const double across = xOf(point->at) - position.x();
        const double offBand = std::max({yOf(point->max) - position.y(), position.y() - yOf(point->min), 0.0});
        const double offLine = std::abs(yOf(point->value) - position.y());
        const double distance = std::hypot(across, std::min(offLine, offBand + pickingDistance / 2));
        if (distance < least) {
            least = distance;
            picked = readout.rows.size() - 1;
            readout.counter = series.subject.counter;
            readout.moment = point->at;
            const bool atPeak = std::abs(yOf(point->max) - position.y()) < offLine;
            readout.point = QPointF(xOf(point->at), yOf(atPeak ? point->max : point->value));
        }
    }
    if (readout.moment) {
        readout.rows[picked].strong = true;
    }
    readout.heading = momentInView(readout.moment.value_or(moment), m_range);
    return readout;
}

} // namespace cyclesight
