#pragma once

#include "model/units.h"

#include <cmath>
#include <cstdint>

namespace cyclesight {

/// Cuts time into buckets of 2^exponent seconds, counted from 0. So a bucket always lies within one of a coarser grid.
struct Grid {
    std::int32_t exponent = 0;
    std::int64_t first = 0;
    std::uint32_t count = 1;

    /// The finest grid that covers the range, its end included, with no more than about `maxBuckets`.
    static Grid covering(TimeRange range, int maxBuckets, int minExponent = finestExponent)
    {
        const double width = std::max(range.length().count() / std::max(maxBuckets, 1), 0x1p-40);
        // Bucket numbers must stay well inside 64 bits, however late and short the range.
        const double reach = std::max(std::abs(range.from.count()), std::abs(range.to.count()));
        Grid grid{std::max({std::ilogb(width) + 1, std::ilogb(reach + 1) - 50, minExponent})};
        grid.first = static_cast<std::int64_t>(std::floor(range.from / grid.width()));
        const auto last = static_cast<std::int64_t>(std::floor(std::max(range.from, range.to) / grid.width()));
        grid.count = static_cast<std::uint32_t>(last - grid.first + 1);
        return grid;
    }

    Seconds width() const { return Seconds(std::ldexp(1.0, exponent)); }
    Seconds startOf(std::uint32_t bucket) const { return width() * static_cast<double>(first + bucket); }
    TimeRange range() const { return {startOf(0), startOf(count)}; }

    static constexpr int finestExponent = -36;
};

/// Finds buckets of one grid fast.
class BucketFinder {
public:
    explicit BucketFinder(const Grid &grid)
        : m_range(grid.range()), m_perSecond(1 / grid.width().count()), m_last(grid.count - 1)
    {
    }

    const TimeRange &range() const { return m_range; }
    /// The nearest bucket, for a moment outside the grid.
    std::uint32_t operator()(Seconds moment) const
    {
        return static_cast<std::uint32_t>(std::clamp((moment - m_range.from).count() * m_perSecond, 0.0, m_last));
    }

private:
    TimeRange m_range;
    double m_perSecond;
    double m_last;
};

} // namespace cyclesight
