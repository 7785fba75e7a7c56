#pragma once

#include "model/figure.h"
#include "store/read/session.h"
#include "store/summary/accumulator.h"

#include <functional>
#include <span>

namespace cyclesight {

/// The spans that arrived and end in the range. Histograms cost far more than totals, in time and in memory.
Accumulator accumulateSpans(const Session &session, TimeRange range, const SummaryRequest &request = {});

Accumulator accumulateReadings(const Session &session, TimeRange range);

/// The calls that end in the range, by the board's reports. Where an edge of the range cuts a report's interval, its
/// spans tell the two sides apart if they all arrived; if not, the interval is apportioned and marked so.
Accumulator accumulateReports(const Session &session, TimeRange range, const CounterSet &counters = {});

/// Just those intervals that an edge cuts, with the totals of their part inside the range.
std::vector<Interval> cutIntervals(const Session &session, TimeRange range);

/// The most counters whose histograms a query should hold at once.
inline constexpr std::size_t histogramBatch = 1024;

/// Calls `visit(index, spans)` for each of `counters`, with the totals and histograms of its spans that end in the
/// range.
void forEachHistogram(const Session &session, TimeRange range, std::span<const CounterId> counters,
                      const std::function<void(std::size_t index, const Accumulator::Entry &spans)> &visit);

/// The durations that stand for a counter's calls: spike captures count only when nearly all spans arrived, since
/// they would otherwise pull it towards the worst.
Histogram unbiasedHistogram(const Accumulator::Entry &spans, std::uint64_t calls);

struct Percentiles {
    Figure<Cycles> p50;
    Figure<Cycles> p99;
};

/// `calls` are the counter's totals, and `histogram` is its unbiased one. They are exact only if every call took the
/// same.
Percentiles percentilesOf(const Histogram &histogram, const Totals &received, const Totals &calls,
                          bool extremesEstimated);

} // namespace cyclesight
