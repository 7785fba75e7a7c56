#include "analysis/spans/span_breakdown.h"

#include "analysis/spans/span_walk.h"

#include <algorithm>
#include <map>

namespace cyclesight {
namespace {

/// Sorts what ran within one span into its children and the others.
class PartSorter {
public:
    PartSorter(const Session &session, const Span &whole)
        : m_catalog(session.catalog()), m_whole(whole), m_lane(laneOf(session, whole)),
          m_kind(session.counter(whole.counter).kind)
    {
    }

    void add(const Span &span)
    {
        const bool stage = kindOf(span.counter) == CounterKind::Stage;
        add(span.lane, span.depth, {span.counter, 1, stage ? span.elapsed : span.net});
    }

    void add(const Summary &summary)
    {
        for (const PathSummary &calls : summary.paths) {
            const Path &path = m_catalog.paths.at(indexOf(calls.path));
            int depth = 0;
            for (PathId above = path.parent; above != noPath; above = m_catalog.paths.at(indexOf(above)).parent) {
                ++depth;
            }
            if (path.lane == m_whole.lane) {
                // Children stored while the span was open and still unnamed have paths without it.
                const bool orphan = path.parent == noPath;
                if (!orphan && m_catalog.paths.at(indexOf(path.parent)).counter != m_whole.counter) {
                    continue;
                }
                depth = orphan ? m_whole.depth + 1 : depth;
            }
            add(path.lane, depth, {path.counter, calls.calls, calls.net});
        }
        // Task runs and stages have no call paths, so a summary does not tell on which core they ran.
        if (std::ranges::any_of(m_catalog.lanes, [&](const Lane &lane) { return lane.core != m_lane.core; })) {
            return;
        }
        for (const CounterSummary &calls : summary.counters) {
            if (kindOf(calls.counter) == CounterKind::Task && preempts(calls.counter)) {
                addTo(m_others, {calls.counter, calls.totals.calls, calls.totals.net});
            } else if (kindOf(calls.counter) == CounterKind::Stage && m_kind == CounterKind::Sequence) {
                addTo(m_children, {calls.counter, calls.totals.calls, calls.totals.sum});
            }
        }
    }

    std::vector<SpanPart> children() const { return largestFirst(m_children); }
    std::vector<SpanPart> others() const { return largestFirst(m_others); }

private:
    using Parts = std::map<CounterId, SpanPart>;

    CounterKind kindOf(CounterId counter) const { return m_catalog.counters.at(indexOf(counter)).kind; }

    bool preempts(CounterId counter) const
    {
        const CounterKind kind = kindOf(counter);
        const bool otherTask = kind == CounterKind::Task && m_kind != CounterKind::Task && counter != m_lane.owner;
        const bool wasPreempted = m_lane.kind != Lane::Kind::Async && m_whole.net < m_whole.elapsed;
        return wasPreempted && (kind == CounterKind::Interrupt || otherTask);
    }

    void add(LaneId laneId, int depth, const SpanPart &part)
    {
        const Lane &lane = m_catalog.lanes.at(indexOf(laneId));
        if (lane.core != m_lane.core) {
            return;
        }
        const bool inItsTask = m_kind == CounterKind::Task && lane.owner == m_whole.counter && depth == 0;
        const bool ranMeanwhile = m_lane.kind == Lane::Kind::Async && depth == 0 && ownsTime(kindOf(part.counter));
        if (inItsTask || (laneId == m_whole.lane && depth == m_whole.depth + 1)) {
            addTo(m_children, part);
        } else if (laneId != m_whole.lane && (ranMeanwhile || preempts(part.counter))) {
            addTo(m_others, part);
        }
    }

    static void addTo(Parts &parts, const SpanPart &part)
    {
        SpanPart &sum = parts[part.counter];
        sum = {part.counter, sum.calls + part.calls, sum.time + part.time};
    }

    static std::vector<SpanPart> largestFirst(const Parts &parts)
    {
        std::vector<SpanPart> sorted;
        for (const auto &entry : parts) {
            sorted.push_back(entry.second);
        }
        std::ranges::stable_sort(sorted, std::greater(), &SpanPart::time);
        return sorted;
    }

    const Catalog &m_catalog;
    const Span &m_whole;
    const Lane &m_lane;
    CounterKind m_kind;
    Parts m_children;
    Parts m_others;
};

Cycles leftAfter(Cycles time, const std::vector<SpanPart> &parts)
{
    for (const SpanPart &part : parts) {
        time = time - part.time;
    }
    // Less than a cycle is a rounding error from a boot at another clock rate.
    return time >= Cycles{1} ? time : Cycles{};
}

} // namespace

SpanBreakdown breakDownSpan(const Session &session, const Span &span)
{
    SpanBreakdown breakdown;
    PartSorter sorter(session, span);
    walkSpans(
        session, {span.start, span.end},
        [&](const Extent &extent) { return extent.firstStart > span.start && extent.lastEnd < span.end; },
        [&](const Summary &summary, const BlockIndex::Step &step) {
            if (!step.trimmed) {
                sorter.add(summary);
            }
            return !step.trimmed;
        },
        [&](const Span &near) {
            if (near.lane == span.lane && near.depth + 1 == span.depth && encloses(near, span)) {
                breakdown.parent = near;
            } else if (near.counter != noCounter && encloses(span, near)) {
                sorter.add(near);
            }
        });
    breakdown.children = sorter.children();
    breakdown.others = sorter.others();
    if (ownsTime(session.counter(span.counter).kind)) {
        breakdown.missingChildren = leftAfter(span.net - span.self, breakdown.children);
    }
    if (laneOf(session, span).kind != Lane::Kind::Async) {
        breakdown.missingOthers = leftAfter(span.elapsed - span.net, breakdown.others);
    }
    return breakdown;
}

} // namespace cyclesight
