#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace cyclesight {

/// What a counter's or a task's last row in a printed table tells beyond its reports, and what it leaves out. The
/// reports hold stand-ins for those figures.
struct PrintedFigures {
    bool callsKnown = true; ///< Without calls there is no total either.
    bool minKnown = true;
    bool maxKnown = true;
    std::optional<double> share; ///< Of the CPU. It holds for any time range.

    bool operator==(const PrintedFigures &) const = default;
};

/// The least number of cores on which tasks' shares of one core can add up to this. Printed shares are not exact.
inline int coresFor(double sumOfShares)
{
    constexpr double tolerance = 0.1;
    constexpr double mostCores = 256;
    return static_cast<int>(std::clamp(std::ceil(sumOfShares - tolerance), 1.0, mostCores));
}

} // namespace cyclesight
