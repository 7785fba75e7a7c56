#pragma once

#include "analysis/stats/table.h"

#include <optional>

namespace cyclesight {

/// The status bar's figures.
struct Health {
    std::optional<double> bytesPerSecond; ///< Over the last two seconds or so.
    std::optional<double> linkLoad;       ///< 0 to 1; needs a baud rate, and is unset if the link carries more.
    std::optional<double> timelineShare;  ///< The fraction of the calls whose spans arrived.
    /// Of the CPU: starts, stops, task switches, and the polls inside measured code. It is never subtracted.
    Figure<double> probeShare;
    Figure<double> idlePollShare; ///< Of the CPU: the other polls, which take nothing from measured code.
    std::optional<Cycles> costPerSpan;
};

Health makeHealth(const Session &session, const Table &table, std::optional<int> baud = std::nullopt);

} // namespace cyclesight
