#pragma once

#include "analysis/table.h"
#include "model/sample.h"

#include <span>

namespace cyclesight {

struct HistogramSeries {
    CounterId counter{};
    std::vector<std::uint64_t> counts; ///< One a bin.
    std::vector<double> fractions;     ///< The same, over `samples`.
    std::uint64_t samples = 0;
    Figure<Cycles> p50;
    Figure<Cycles> p99;
};

/// The elapsed times of the spans received, in bins that all its series share.
struct Histogram {
    ClockRate rate;
    std::vector<Cycles> edges; ///< One more than the bins; empty if no span arrived.
    bool logarithmic = false;  ///< The edges grow by a factor, because the times spread widely.
    std::vector<HistogramSeries> series;
};

Histogram makeHistogram(const Session &session, std::span<const CounterId> counters, const Scope &scope,
                        int mostBins = 48);

/// A series a sample, without counters or percentiles.
Histogram histogramOf(std::span<const Sample> samples, const ClockRate &rate, int mostBins);

/// Adds an empty bin up to that time if it lies outside, as a captured spike does, so that it can be marked.
void widenHistogramTo(Histogram &histogram, Cycles elapsed);

} // namespace cyclesight
