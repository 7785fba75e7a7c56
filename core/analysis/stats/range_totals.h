#pragma once

#include "store/read/session.h"
#include "store/summary/accumulator.h"

#include <functional>
#include <span>

namespace cyclesight {

/// The spans that arrived and end in the range. Histograms cost far more than totals, in time and in memory.
Accumulator accumulateSpans(const Session &session, TimeRange range, const SummaryRequest &request = {});

Accumulator accumulateReadings(const Session &session, TimeRange range);

/// The calls of one report that lie on an unknown side of a range's edge.
struct CutCalls {
    CounterId counter{};
    Totals all;
    Totals guessedInside;
};

/// The calls that end in the range, by the board's reports and by the unbroken spans after the last. Where an edge of
/// the range cuts a report's interval, its spans tell the two sides apart if they all arrived; if not, the interval is
/// apportioned and marked so.
Accumulator accumulateReports(const Session &session, TimeRange range, const CounterSet &counters = {},
                              std::vector<CutCalls> *cutCalls = nullptr);

/// The part of each interval that lies in the range, found in the same way.
std::vector<Interval> partsInRange(const Session &session, TimeRange range, std::span<const Interval> intervals);
/// What the reports prove about the durations of the same calls. Only `boundsOf` of the result is of use.
Accumulator accumulateBounds(const Session &session, TimeRange range, const CounterSet &counters);

/// Just those intervals that an edge cuts, with the totals and bands of their part inside the range.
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

} // namespace cyclesight
