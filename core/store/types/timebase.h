#pragma once

#include "model/units.h"

#include <cmath>
#include <cstdint>

namespace cyclesight {

/// Converts between one boot's ticks and the session's units. A round trip gives the same ticks, which lets the file
/// hold small whole numbers.
struct Timebase {
    double hz = 1;
    double cyclesPerTick = 1;

    /// `ticks` are counted from the session's start. No true clock reaches the limit of 136 years, and what a false one
    /// claims must still fit the file and the system's clock.
    Seconds moment(std::int64_t ticks) const
    {
        return Seconds(std::clamp(static_cast<double>(ticks) / hz, -0x1p32, 0x1p32));
    }
    Cycles duration(std::uint64_t ticks) const { return {static_cast<double>(ticks) * cyclesPerTick}; }
    std::int64_t ticks(Seconds moment) const { return rounded(moment.count() * hz); }
    std::int64_t ticks(Cycles duration) const { return rounded(duration.count / cyclesPerTick); }

    bool operator==(const Timebase &) const = default;

private:
    static std::int64_t rounded(double value)
    {
        return static_cast<std::int64_t>(std::clamp(value + (value < 0 ? -0.5 : 0.5), -0x1p61, 0x1p61));
    }
};

/// Where one core's ticks lie in the session, for one boot.
struct CoreClock {
    std::uint8_t core = 0;
    Timebase timebase;
    std::int64_t offset = 0; ///< The session's tick at the core's PERF_Init.
    bool fromZero = false;   ///< Its first frame arrived.
    bool reports = true;     ///< The input has reports with totals.
    Seconds start{};         ///< From when it was seen.

    Seconds moment(std::uint64_t ticks) const
    {
        return timebase.moment(static_cast<std::int64_t>(ticks + static_cast<std::uint64_t>(offset)));
    }
};

} // namespace cyclesight
