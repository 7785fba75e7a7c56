#pragma once

#include "store/read/session.h"

#include <span>

namespace cyclesight {

/// The calls that ended in one time bucket. Buckets lie on a fixed grid, so a scrolling chart does not shimmer.
struct HistoryPoint {
    Seconds at{}; ///< The end of the last call or report in the bucket, as near as is known.
    std::uint64_t calls = 0;
    Cycles mean;
    Cycles min;
    Cycles max;
    bool afterGap = false; ///< A gap or a reboot lies between the previous point and this one.
};

struct HistorySeries {
    CounterId counter{};
    std::vector<HistoryPoint> points; ///< In time order. They reach a little past the range on both sides.
    std::optional<Cycles> budget;
    bool sampled = false; ///< Drawn from the spans that arrived, which are not all.
};

struct History {
    ClockRate rate;
    TimeRange range;
    std::vector<HistorySeries> series; ///< In the order asked for.
    std::vector<TimeRange> gaps;
    std::vector<Seconds> reboots;
};

/// Just the gaps and reboots.
History historyWithoutSeries(const Session &session, TimeRange range);

/// At most about `columns` points per counter, at a cost that does not grow with the range. No extreme is left out.
History makeHistory(const Session &session, std::span<const CounterId> counters, TimeRange range, int columns);

/// The same for counters of kind Value or Heap. Their numbers stand in the place of cycles.
History makeValueHistory(const Session &session, std::span<const CounterId> values, TimeRange range, int columns);

} // namespace cyclesight
