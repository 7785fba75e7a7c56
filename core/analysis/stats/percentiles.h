#pragma once

#include "analysis/stats/evidence.h"

#include <span>

namespace cyclesight {

/// By nearest rank. An estimate lies within its bounds, and is exact only if every call took the same time.
struct Percentiles {
    Figure<Cycles> p50;
    Figure<Cycles> p99;
    PercentileBounds p50Bounds;
    PercentileBounds p99Bounds;
    PercentileBounds maxBounds;
};

/// One for each of `counters`, which should be no more than `histogramBatch`. `spans` has the totals and histograms of
/// their spans in the scope, and `evidence` is by CounterId.
///
/// The bounds are the narrowest of what four things prove: the bands of the reports, the exact mean and extremes, the
/// count of budget misses, and the spans if nearly all arrived. For the estimate, the reports tell in which bucket the
/// percentile lies and how far into it, and the spans that arrived tell how the calls are spread within that bucket.
std::vector<Percentiles> percentilesOf(const Session &session, const Scope &scope, std::span<const CounterId> counters,
                                       const Accumulator &spans, std::span<const CounterEvidence> evidence);

} // namespace cyclesight
