#include "store/write/call_paths.h"

namespace cyclesight {
namespace {

std::uint64_t placeOf(const Span &span)
{
    return indexOf(span.lane) << 40 | std::uint64_t{span.depth} << 32 | indexOf(span.counter);
}

} // namespace

void CallPaths::add(const Span &span)
{
    constexpr std::size_t maxWaiting = 1 << 17;
    std::vector<Span> &lane = grownAt(m_waitingByLane, indexOf(span.lane));
    lane.push_back(span);
    ++m_waiting;
    if (span.depth == 0) {
        store(lane);
    } else if (m_waiting > maxWaiting) {
        release(TimeRange::always().to);
    }
}

void CallPaths::release(Seconds endedBefore)
{
    for (std::vector<Span> &lane : m_waitingByLane) {
        if (!lane.empty() && lane.front().end < endedBefore) {
            store(lane);
            lane.shrink_to_fit();
        }
    }
}

void CallPaths::store(std::vector<Span> &spans)
{
    m_latestByDepth.clear();
    for (std::size_t left = spans.size(); left > 0; --left) {
        Span *const span = &spans[left - 1];
        grownAt(m_latestByDepth, span->depth) = span;
        const Span *parent = span->depth > 0 ? m_latestByDepth[span->depth - 1U] : nullptr;
        const bool enclosed = parent != nullptr && parent->start <= span->start && span->end <= parent->end;
        const PathId parentPath = span->depth == 0 ? noPath : enclosed ? parent->path : parentOfOrphan(*span);
        span->path = m_recording.pathFor({parentPath, span->counter, span->lane});
        const bool newPath = m_pathsKnown != m_recording.pathCount();
        m_pathsKnown = m_recording.pathCount();
        if (newPath && parentPath != noPath) {
            m_usualParents[placeOf(*span)] = parentPath;
        }
    }
    for (const Span &span : spans) {
        m_recording.add(span);
    }
    m_waiting -= spans.size();
    spans.clear();
}

/// The parent is lost, or still open. The board names those that stay open for long; otherwise the best guess is the
/// parent that this counter had before.
PathId CallPaths::parentOfOrphan(const Span &span)
{
    PathId path = noPath;
    std::uint8_t depth = 0;
    // They are in order of their starts.
    for (const OpenSpan &open : m_recording.board().openSpans) {
        if (open.lane == span.lane && open.depth == depth && depth < span.depth && open.start <= span.start) {
            path = m_recording.pathFor({path, open.counter, open.lane});
            ++depth;
        }
    }
    const auto usual = depth < span.depth ? m_usualParents.find(placeOf(span)) : m_usualParents.end();
    return usual != m_usualParents.end() ? usual->second : path;
}

} // namespace cyclesight
