#pragma once

#include "store/summary/summary.h"

namespace cyclesight {

/// Lays spans out by lane and depth. Those shorter than a bucket of the grid merge into one span per bucket, so
/// a row never holds more than about twice as many as the grid has buckets. What misses the grid is left out.
class SpanMerger {
public:
    explicit SpanMerger(const Grid &grid);

    void add(const Span &span)
    {
        add(span.lane, span.depth, {span.start, span.end, 1, span.elapsed, span.elapsed, span.counter, span.missed});
    }
    void add(const Summary &summary);

    /// By lane, then depth.
    std::vector<MergedSpanRow> rows() const;

private:
    struct Row {
        std::vector<MergedSpan> buckets;
        std::vector<MergedSpan> wide;
    };

    void add(LaneId lane, std::uint8_t depth, const MergedSpan &run);

    BucketFinder m_find;
    Seconds m_width;
    std::uint32_t m_buckets;
    std::vector<std::vector<Row>> m_lanes;
};

} // namespace cyclesight
