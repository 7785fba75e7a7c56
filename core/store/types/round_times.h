#pragma once

#include "model/units.h"

namespace cyclesight {

/// How far the reports of a boot have come. A board sends them in rounds, which take long on a slow link.
struct RoundTimes {
    Seconds allReportedTo{}; ///< Every counter has a report from this moment or a later one.
    Seconds latestStart{};   ///< Of a round. If it is later than `allReportedTo`, that round is not complete.

    bool operator==(const RoundTimes &) const = default;
};

} // namespace cyclesight
