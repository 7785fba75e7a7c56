#include "analysis/trend.h"

namespace cyclesight {
namespace {

double medianOf(std::vector<double> values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace

Trend trendOf(std::span<const HistoryPoint> points)
{
    constexpr std::size_t fewestPoints = 8;
    if (points.size() < fewestPoints) {
        return {};
    }
    std::vector<double> slopes;
    double concordance = 0;
    for (std::size_t later = 1; later < points.size(); ++later) {
        for (const HistoryPoint &earlier : points.first(later)) {
            const double slope = (points[later].mean - earlier.mean).count / (points[later].at - earlier.at).count();
            slopes.push_back(slope);
            concordance += slope > 0 ? 1 : slope < 0 ? -1 : 0;
        }
    }
    const double tau = concordance / static_cast<double>(slopes.size());
    if (std::abs(tau) < 0.55) {
        return {Trend::Direction::Steady, 0};
    }
    const double slope = medianOf(std::move(slopes));
    std::vector<double> starts;
    for (const HistoryPoint &point : points) {
        starts.push_back(point.mean.count - slope * (point.at - points.front().at).count());
    }
    const double start =
        std::max({std::abs(medianOf(std::move(starts))), std::abs(points.front().mean.count) / 2, 1.0});
    const double change = slope * (points.back().at - points.front().at).count() / start;
    if (std::abs(change) < 0.1) {
        return {Trend::Direction::Steady, change};
    }
    return {change > 0 ? Trend::Direction::Rising : Trend::Direction::Falling, change};
}

Stability stabilityOf(double variation)
{
    if (variation < 0.05) {
        return Stability::Excellent;
    }
    if (variation < 0.10) {
        return Stability::Good;
    }
    return variation < 0.20 ? Stability::Fair : Stability::Poor;
}

} // namespace cyclesight
