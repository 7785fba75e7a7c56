#pragma once

#include "store/summary/summary.h"

namespace cyclesight {

/// What the board's reports prove about the durations of one counter's calls. Each call is counted twice: at the least
/// and at the most that it can have taken. So any percentile lies between those of the two histograms.
///
/// Unlike the board's own buckets, these can be added up over cores, over boots at different clock rates, and over
/// reports that have no buckets.
struct DurationBounds {
    struct Calls {
        Histogram low;
        Histogram high;
    };
    /// Stands for a duration that has no upper bound.
    static constexpr Cycles unbounded{0x1p64};

    Calls certain;
    Calls possible;          ///< Those that may lie outside the time range that was asked for.
    std::uint64_t bands = 0; ///< About how many were added.

    /// Adds the calls of some totals. They are only `possible` if the totals were apportioned.
    void add(const Totals &totals, const DurationBands &known);
    /// Without `areCertain`, all the calls are only `possible`.
    void add(const CounterBounds &other, bool areCertain);
    /// Whether the bounds say no more than the totals of the same calls do.
    bool followFrom(const Totals &totals) const;
    CounterBounds encoded(CounterId counter) const;
};

/// Adds one call. No band becomes a factor of two wide.
void addToBands(DurationBands &bands, Cycles elapsed);

/// The bands of some totals. They are as narrow as the extremes allow, and the list is never empty.
DurationBands narrowedBands(const Totals &totals, const DurationBands &known);

} // namespace cyclesight
