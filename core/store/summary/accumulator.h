#pragma once

#include "store/summary/summary.h"

namespace cyclesight {

/// The element at `index`, made if need be.
template <typename Element>
Element &grownAt(std::vector<Element> &elements, std::size_t index)
{
    if (index >= elements.size()) {
        elements.resize(index + 1);
    }
    return elements[index];
}

/// Adds up items and summaries, by counter and by call path.
class Accumulator {
public:
    struct Entry {
        Totals totals;
        Histogram ordinary;
        Histogram captured;
    };

    void add(const Span &span)
    {
        if (span.counter == noCounter) {
            return;
        }
        Entry &entry = grownAt(m_counters, indexOf(span.counter));
        entry.totals.add(totalsOf(span));
        (span.captured ? entry.captured : entry.ordinary).add(span.elapsed);
        if (span.path != noPath) {
            add(PathSummary{span.path, 1, span.net, span.self});
        }
    }
    void add(const Interval &interval) { grownAt(m_counters, indexOf(interval.counter)).totals.add(interval.totals); }
    void add(const Reading &reading);
    void add(const Summary &summary);
    /// Adds an estimate of the part of a summary that lies in the range, for when its items were trimmed.
    void addPart(const Summary &summary, TimeRange range);

    const Entry &operator[](CounterId counter) const;
    /// By PathId; those not seen have no calls.
    const std::vector<PathSummary> &paths() const { return m_paths; }
    void writeTo(Summary &summary) const;

private:
    void add(const PathSummary &path)
    {
        PathSummary &sum = grownAt(m_paths, indexOf(path.path));
        sum = {path.path, sum.calls + path.calls, sum.net + path.net, sum.self + path.self};
    }

    std::vector<Entry> m_counters;
    std::vector<PathSummary> m_paths;
};

/// That fraction of the calls and times, marked as an estimate.
Totals apportioned(const Totals &totals, double fraction);

} // namespace cyclesight
