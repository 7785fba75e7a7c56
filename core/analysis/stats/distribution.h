#pragma once

#include "analysis/stats/table.h"
#include "model/histogram.h"

#include <span>

namespace cyclesight {

struct HistogramSeries {
    CounterId counter{};
    std::vector<std::uint64_t> counts; ///< One a bin.
    std::vector<double> fractions;     ///< The same, over `samples`.
    std::uint64_t spans = 0;
    Figure<Cycles> p50;
    Figure<Cycles> p99;
    Figure<Cycles> max{}; ///< Set if the longest call lies beyond the spans in the bins.
};

/// The elapsed times of the spans received, in bins that all its series share.
struct Distribution {
    ClockRate rate;
    std::vector<Cycles> edges; ///< One more than the bins; empty if no span arrived.
    bool logarithmic = false;  ///< The edges grow by a factor, because the times spread widely.
    std::vector<HistogramSeries> series;
};

Distribution makeDistribution(const Session &session, std::span<const CounterId> counters, const Scope &scope,
                              int maxBins = 48);

/// A series a sample, without counters or percentiles.
Distribution distributionOf(std::span<const Histogram> histograms, const ClockRate &rate, int maxBins);

/// Adds an empty bin up to that time if it lies outside, as a captured spike does, so that it can be marked.
void widenHistogramTo(Distribution &distribution, Cycles elapsed);

} // namespace cyclesight
