#pragma once

#include "store/read/session.h"
#include "store/types/counter_set.h"

#include <span>

namespace cyclesight {

/// From the start of one span to that of its counter's next in the same lane.
struct StartWait {
    const Span *previous = nullptr;
    const Span *span = nullptr;
    bool unbroken = false; ///< No span can be missing between the two: no loss, gap or trimming lies there.

    Seconds length() const { return span->start - previous->start; }
};

/// The spans of one time range by counter, for asking how regularly they start. It costs by the span.
class StartLog {
public:
    /// Recursive calls are left out.
    StartLog(const Session &session, TimeRange searchRange, const CounterSet &counters = {});

    /// They point into the log.
    std::vector<StartWait> waitsOf(CounterId counter) const;
    std::size_t spanCount(CounterId counter) const;

private:
    struct CoreLog {
        std::vector<TimeRange> holes; ///< In time order, and apart.
        Seconds ordinaryTo{};         ///< Captures arrive early, so a loss after this may not be marked yet.
    };

    SharedList<Lane> m_lanes;
    bool m_marksEveryLoss; ///< Session format 1 does not mark the spans that were lost just before a capture.
    std::vector<std::vector<Span>> m_byCounter;
    std::vector<CoreLog> m_cores;
};

/// The median of the unbroken waits, if there are enough and most are near it.
std::optional<Seconds> steadyPeriod(std::span<const StartWait> waits);

} // namespace cyclesight
