#pragma once

#include "model/records.h"
#include "store/file/timebase.h"

namespace cyclesight {

/// Where one core's ticks lie in the session, for one boot.
struct CoreClock {
    std::uint8_t core = 0;
    Timebase timebase;
    std::int64_t offset = 0; ///< The session's tick at the core's PERF_Init.
    bool fromZero = false;   ///< Its first frame arrived.
    bool reports = true;     ///< False for a trace.
    Seconds start{};         ///< From when it was seen.

    Seconds moment(record::Ticks ticks) const
    {
        return timebase.moment(static_cast<std::int64_t>(ticks + static_cast<std::uint64_t>(offset)));
    }
};

} // namespace cyclesight
