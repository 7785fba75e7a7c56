#pragma once

#include "store/write/recording.h"

namespace cyclesight {

/// Gives each span its call path and then stores it. A child ends before its parent, so it waits here until the
/// outermost span of its lane has come, or for a bounded time.
class CallPaths {
public:
    explicit CallPaths(Recording &recording) : m_recording(recording) {}

    void add(const Span &span);
    /// Stores the lanes whose oldest waiting span ended before that moment.
    void release(Seconds endedBefore);

private:
    void store(std::vector<Span> &spans);
    PathId parentOfOrphan(const Span &span);

    Recording &m_recording;
    std::vector<std::vector<Span>> m_waitingByLane;
    std::size_t m_waiting = 0;
    std::vector<const Span *> m_latestByDepth;
    NumberMap<PathId> m_usualParents; ///< By lane, depth and counter.
    std::size_t m_pathsKnown = 0;
};

} // namespace cyclesight
