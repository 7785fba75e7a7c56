#pragma once

#include "model/figure.h"
#include "store/read/session.h"
#include "store/summary/accumulator.h"

namespace cyclesight {

/// The spans that arrived and end in the range. Naming the `only` counters of interest saves adding up the others,
/// whose entries then mean nothing.
Accumulator accumulateSpans(const Session &session, TimeRange range, std::span<const CounterId> only = {});

Accumulator accumulateReadings(const Session &session, TimeRange range);

/// The calls that end in the range, by the board's reports. Where an edge of the range cuts a report's interval, its
/// spans tell the two sides apart if they all arrived; if not, the interval is apportioned and marked so.
Accumulator accumulateReports(const Session &session, TimeRange range, std::span<const CounterId> only = {});

/// Just those intervals that an edge cuts, with the totals of their part inside the range.
std::vector<Interval> cutIntervals(const Session &session, TimeRange range);

/// By CounterId, over the whole session.
struct CallCounts {
    std::vector<std::uint64_t> reported;
    std::vector<std::uint64_t> received;
};

CallCounts countCalls(const Session &session);

/// The durations that stand for a counter's calls: spike captures count only when nearly all spans arrived, since
/// they would otherwise pull the sample towards the worst.
Histogram unbiasedHistogram(const Accumulator::Entry &spans, std::uint64_t calls);

struct Percentiles {
    Figure<Cycles> p50;
    Figure<Cycles> p99;
};

/// `calls` are the counter's totals, and `sample` its fair sample. They are exact only if every call took the same.
Percentiles percentilesOf(const Histogram &histogram, const Totals &received, const Totals &calls,
                          bool extremesEstimated);

} // namespace cyclesight
