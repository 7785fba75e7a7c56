#pragma once

#include "charts/model/chart_description.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace cyclesight {

using TimePoints = std::span<const TimeChart::Point>;

/// The points in the range, and the neighbours whose lines reach into it.
inline TimePoints pointsAround(const TimeChart::Series &series, TimeRange range)
{
    auto first = std::ranges::lower_bound(series.points, range.from, {}, &TimeChart::Point::at);
    auto end = std::ranges::upper_bound(series.points, range.to, {}, &TimeChart::Point::at);
    if (first != series.points.begin() && first != series.points.end() && !first->afterGap) {
        --first;
    }
    if (end != series.points.begin() && end != series.points.end() && !end->afterGap) {
        ++end;
    }
    return TimePoints(series.points).subspan(first - series.points.begin(), end - first);
}

inline bool isDrawable(const TimeChart::Point &point)
{
    return std::isfinite(point.value) && std::isfinite(point.min) && std::isfinite(point.max);
}

} // namespace cyclesight
