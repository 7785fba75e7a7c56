#pragma once

#include "store/write/call_paths.h"
#include "store/write/counter_totals.h"

#include <deque>

namespace cyclesight {

/// Places one core's spans in the session, for one boot. A span needs its names, and its counter's first report, which
/// tells its budget and whether it counts at all. Until then it waits, and those behind it too, to keep the order.
class SpanIngest {
public:
    SpanIngest(Recording &recording, const CoreClock &clock, CounterTotals &counterTotals, CallPaths &paths);

    void add(const record::Span &span);
    /// Spans may be missing before the next one.
    void noteLoss() { m_afterLoss = true; }
    /// Passes on the waiting spans that can be placed, and gives up on those that have waited too long at `now`.
    void release(Seconds now);

    /// Unset while a name is missing.
    std::optional<LaneId> laneOf(record::Key key, record::Key context);

private:
    std::optional<LaneId> laneOf(CounterTotals::KeyState &keyState, record::Key context);
    bool tryToPlace(const record::Span &span, CounterTotals::KeyState &keyState, bool needsReport);
    void markGapBefore(const record::Span &span);

    Recording &m_recording;
    CoreClock m_clock;
    CounterTotals &m_totals;
    CallPaths &m_paths;
    std::deque<record::Span> m_waiting;
    std::optional<LaneId> m_mainLane;
    std::optional<record::Ticks> m_lastEnd; ///< Up to here, every span has arrived or lies in a marked gap.
    bool m_afterLoss = false;
    bool m_gapPending = false;
};

} // namespace cyclesight
