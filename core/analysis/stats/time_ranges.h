#pragma once

#include "model/units.h"

#include <cmath>
#include <vector>

namespace cyclesight {

/// The range for a stream, whose ranges leave their end out.
inline TimeRange withItsEnd(TimeRange range)
{
    return {range.from, Seconds(std::nextafter(range.to.count(), HUGE_VAL))};
}

/// In order, with those that touch made one.
inline std::vector<TimeRange> joinedRanges(std::vector<TimeRange> ranges)
{
    std::ranges::sort(ranges, {}, &TimeRange::from);
    std::vector<TimeRange> joined;
    for (const TimeRange &range : ranges) {
        if (joined.empty() || joined.back().to < range.from) {
            joined.push_back(range);
        }
        joined.back().to = std::max(joined.back().to, range.to);
    }
    return joined;
}

} // namespace cyclesight
