#include "analysis/stats/trend.h"

namespace cyclesight {
namespace {

double medianOf(std::vector<double> values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

double kendallTau(std::span<const HistoryPoint> points)
{
    int concordance = 0;
    for (std::size_t later = 1; later < points.size(); ++later) {
        const double mean = points[later].mean.count;
        for (const HistoryPoint &earlier : points.first(later)) {
            concordance += static_cast<int>(mean > earlier.mean.count) - static_cast<int>(mean < earlier.mean.count);
        }
    }
    return 2.0 * concordance / static_cast<double>(points.size() * (points.size() - 1));
}

} // namespace

Trend trendOf(std::span<const HistoryPoint> points)
{
    constexpr std::size_t minPoints = 8;
    if (points.size() < minPoints) {
        return {};
    }
    // Most counters are steady, and leave here before any slope is worked out.
    if (std::abs(kendallTau(points)) < 0.55) {
        return {Trend::Direction::Steady, 0};
    }
    std::vector<double> slopes;
    for (std::size_t later = 1; later < points.size(); ++later) {
        for (const HistoryPoint &earlier : points.first(later)) {
            slopes.push_back((points[later].mean - earlier.mean).count / (points[later].at - earlier.at).count());
        }
    }
    const double slope = medianOf(std::move(slopes));
    std::vector<double> starts;
    for (const HistoryPoint &point : points) {
        starts.push_back(point.mean.count - slope * (point.at - points.front().at).count());
    }
    const Cycles first{medianOf(std::move(starts))};
    const Cycles rise{slope * (points.back().at - points.front().at).count()};
    // A line that starts near 0 would make any rise look endless. A cold start must not set the measure either.
    const double early = std::min(std::abs(points.front().mean.count), std::abs(points[points.size() / 4].mean.count));
    const double change = rise.count / std::max({std::abs(first.count), early / 2, 1.0});
    if (std::abs(change) < 0.1) {
        return {Trend::Direction::Steady, change};
    }
    return {change > 0 ? Trend::Direction::Rising : Trend::Direction::Falling, change, std::max(first, Cycles{}),
            std::max(first + rise, Cycles{})};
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
