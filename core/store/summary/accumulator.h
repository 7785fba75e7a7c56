#pragma once

#include "store/summary/duration_bounds.h"
#include "store/summary/summary.h"

namespace cyclesight {

/// Adds up items and summaries: the totals, histograms and bounds of each counter, and the sums of each call path. It
/// keeps only what its request names.
class Accumulator {
public:
    /// It refers into the accumulator.
    struct Entry {
        const Totals &totals;
        const Histogram &ordinary;
        const Histogram &captured;
    };

    Accumulator() = default;
    explicit Accumulator(SummaryRequest request) : m_request(std::move(request)) {}

    const SummaryRequest &request() const { return m_request; }

    void add(const Span &span)
    {
        if (!m_request.counters.contains(span.counter)) {
            return;
        }
        if (m_request.wants(Summary::CounterTotals)) {
            grownAt(m_totals, indexOf(span.counter)).add(totalsOf(span));
        }
        if (m_request.wants(Summary::Histograms)) {
            grownAt(span.captured ? m_captured : m_ordinary, indexOf(span.counter)).add(span.elapsed);
        }
        if (m_request.wants(Summary::Paths) && span.path != noPath) {
            add(PathSummary{span.path, 1, span.net, span.self});
        }
    }
    void add(const Interval &interval) { add(interval.counter, interval.totals, interval.bands); }
    void add(CounterId counter, const Totals &totals, const DurationBands &bands)
    {
        add(counter, totals);
        if (m_request.wants(Summary::BoundsOfDurations) && m_request.counters.contains(counter)) {
            grownAt(m_bounds, indexOf(counter)).add(totals, bands);
        }
    }
    void add(const Reading &reading);
    void add(const Summary &summary);
    /// Adds an estimate of the part of a summary that lies in the range, for when its items were trimmed. The summary
    /// needs its totals and cells.
    void addPart(const Summary &summary, TimeRange range);
    /// Adds only the bounds of a summary. Without `areCertain`, its calls may lie outside the range that was asked for.
    void addBounds(const Summary &summary, bool areCertain);
    /// By CounterId.
    void setTotals(std::vector<Totals> totals) { m_totals = std::move(totals); }

    Entry operator[](CounterId counter) const;
    const DurationBounds &boundsOf(CounterId counter) const;
    /// By CounterId. It may be shorter than the catalog's list.
    const std::vector<Totals> &totals() const { return m_totals; }
    /// By PathId; those not seen have no calls.
    const std::vector<PathSummary> &paths() const { return m_paths; }
    Summary summary() const;

private:
    void add(CounterId counter, const Totals &totals)
    {
        if (m_request.counters.contains(counter)) {
            grownAt(m_totals, indexOf(counter)).add(totals);
        }
    }
    void add(const PathSummary &path)
    {
        PathSummary &sum = grownAt(m_paths, indexOf(path.path));
        sum = {path.path, sum.calls + path.calls, sum.net + path.net, sum.self + path.self};
    }

    SummaryRequest m_request;
    std::vector<Totals> m_totals;
    std::vector<Histogram> m_ordinary;
    std::vector<Histogram> m_captured;
    std::vector<PathSummary> m_paths;
    std::vector<DurationBounds> m_bounds;
};

/// That fraction of the calls and times, marked as an estimate.
Totals apportioned(const Totals &totals, double fraction);

} // namespace cyclesight
