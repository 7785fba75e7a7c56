#pragma once

#include "store/summary/summary.h"

namespace cyclesight {

/// Sorts items and summaries into the buckets of a grid, by counter. What ends outside the grid is left out.
class TimeBuckets {
public:
    struct Bucket {
        Cell cell;
        Seconds last{}; ///< When its latest item ended.
    };

    /// For all counters.
    explicit TimeBuckets(const Grid &grid) : m_grid(grid), m_find(grid) {}
    TimeBuckets(const Grid &grid, std::span<const CounterId> only)
        : m_grid(grid), m_find(grid), m_request{Summary::Cells, CounterSet(only)}
    {
    }

    const SummaryRequest &request() const { return m_request; }

    void add(const Span &span)
    {
        const double elapsed = span.elapsed.count;
        const double net = span.recursive ? 0 : span.net.count;
        add(span.counter, span.end, {0, 1, span.missed ? 1U : 0U, elapsed, span.self.count, elapsed, elapsed, net});
    }
    void add(const Interval &interval);
    void add(const Reading &reading);
    void add(const Summary &summary);

    /// One for each bucket of the grid, or none if nothing of that counter was added.
    std::span<const Bucket> operator[](CounterId counter) const;
    void writeTo(Summary &summary) const;

private:
    void add(CounterId counter, Seconds end, const Cell &cell)
    {
        if (!m_request.counters.contains(counter) || !m_find.range().contains(end)) {
            return;
        }
        if (indexOf(counter) >= m_rows.size() || m_rows[indexOf(counter)].empty()) {
            makeRow(counter);
        }
        Bucket &bucket = m_rows[indexOf(counter)][m_find(end)];
        Cell &sum = bucket.cell;
        sum.min = sum.calls == 0 ? cell.min : std::min(sum.min, cell.min);
        sum.max = sum.calls == 0 ? cell.max : std::max(sum.max, cell.max);
        sum.calls += cell.calls;
        sum.misses += cell.misses;
        sum.sum += cell.sum;
        sum.self += cell.self;
        sum.net += cell.net;
        bucket.last = std::max(bucket.last, end);
    }
    void makeRow(CounterId counter);

    Grid m_grid;
    BucketFinder m_find;
    SummaryRequest m_request{Summary::Cells};
    std::vector<std::vector<Bucket>> m_rows;
};

} // namespace cyclesight
