#include "store/summary/span_merger.h"

namespace cyclesight {

SpanMerger::SpanMerger(const Grid &grid) : m_find(grid), m_width(grid.width()), m_buckets(grid.count) {}

void SpanMerger::add(const Summary &summary)
{
    for (const MergedSpanRow &row : summary.runs) {
        for (const MergedSpan &run : row.runs) {
            add(row.lane, row.depth, run);
        }
    }
}

void SpanMerger::add(LaneId lane, std::uint8_t depth, const MergedSpan &run)
{
    if (run.end < m_find.range().from || run.start >= m_find.range().to) {
        return;
    }
    Row &row = grownAt(grownAt(m_lanes, indexOf(lane)), depth);
    if (run.end - run.start >= m_width) {
        row.wide.push_back(run);
        return;
    }
    if (row.buckets.empty()) {
        row.buckets.resize(m_buckets);
    }
    MergedSpan &merged = row.buckets[m_find(run.end)];
    if (merged.count == 0) {
        merged = run;
        return;
    }
    if (run.longest > merged.longest) {
        merged.longest = run.longest;
        merged.counter = run.counter;
    }
    merged.start = std::min(merged.start, run.start);
    merged.end = std::max(merged.end, run.end);
    merged.count += run.count;
    merged.busy += run.busy;
    merged.missed = merged.missed || run.missed;
}

std::vector<MergedSpanRow> SpanMerger::rows() const
{
    std::vector<MergedSpanRow> result;
    for (std::size_t lane = 0; lane < m_lanes.size(); ++lane) {
        for (std::size_t depth = 0; depth < m_lanes[lane].size(); ++depth) {
            const Row &row = m_lanes[lane][depth];
            std::vector<MergedSpan> runs = row.wide;
            std::ranges::copy_if(row.buckets, std::back_inserter(runs),
                                 [](const MergedSpan &run) { return run.count != 0; });
            std::ranges::sort(runs, {}, &MergedSpan::start);
            if (!runs.empty()) {
                result.push_back({static_cast<LaneId>(lane), static_cast<std::uint8_t>(depth), std::move(runs)});
            }
        }
    }
    return result;
}

} // namespace cyclesight
