#pragma once

#include "store/session.h"
#include "store/summary/tally.h"

namespace cyclesight {

/// The spans that arrived and end in the range.
Tally tallySpans(const Session &session, TimeRange range);

/// The calls that end in the range, by the board's reports. Where an edge of the range cuts a report's interval, its
/// spans tell the two sides apart if they all arrived; if not, the interval is apportioned and marked so.
Tally tallyReports(const Session &session, TimeRange range);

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
Sample fairSample(const Tally::Entry &spans, std::uint64_t calls);

} // namespace cyclesight
