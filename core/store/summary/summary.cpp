#include "store/summary/summary.h"

#include "store/summary/notable_spans.h"
#include "store/summary/span_merger.h"
#include "store/summary/time_buckets.h"

namespace cyclesight {
namespace {

template <typename Item>
constexpr unsigned accumulatedSections = Summary::CounterTotals |
                                         (std::is_same_v<Item, Interval>
                                              ? unsigned{Summary::BoundsOfDurations}
                                              : unsigned{Summary::Histograms | Summary::Paths});

Grid gridOfCells(const Summary &summary, TimeRange ends, int minExponent)
{
    // With very many counters, a full grid would be as large as the items that it stands for.
    constexpr std::size_t maxCells = 16384;
    const std::size_t buckets = std::clamp<std::size_t>(maxCells / (summary.counters.size() + 1), 2, summaryBuckets);
    return Grid::covering(ends, static_cast<int>(buckets), minExponent);
}

/// `addAllTo(sinks...)` hands all that is summarised to each of the sinks.
template <bool hasSpans, typename AddAllTo>
void addDetail(Summary &summary, const Accumulator &accumulator, TimeRange ends, int minExponent, AddAllTo addAllTo)
{
    TimeBuckets buckets(gridOfCells(summary, ends, minExponent));
    if constexpr (hasSpans) {
        SpanMerger runs(Grid::covering(ends, summaryBuckets));
        NotableSpans notable(accumulator);
        addAllTo(buckets, runs, notable);
        summary.runs = runs.rows();
        summary.notable = notable.spans();
    } else {
        addAllTo(buckets);
    }
    buckets.writeTo(summary);
}

} // namespace

template <typename Item>
Summary summarise(std::span<const std::shared_ptr<const std::vector<Item>>> blocks, TimeRange ends)
{
    const auto addAllTo = [blocks](auto &...sinks) {
        for (const std::shared_ptr<const std::vector<Item>> &block : blocks) {
            for (const Item &item : *block) {
                (sinks.add(item), ...);
            }
        }
    };
    Accumulator accumulator({accumulatedSections<Item>});
    addAllTo(accumulator);
    Summary summary = accumulator.summary();
    addDetail<std::is_same_v<Item, Span>>(summary, accumulator, ends, Grid::finestExponent, addAllTo);
    return summary;
}

template Summary summarise(std::span<const std::shared_ptr<const std::vector<Span>>>, TimeRange);
template Summary summarise(std::span<const std::shared_ptr<const std::vector<Interval>>>, TimeRange);
template Summary summarise(std::span<const std::shared_ptr<const std::vector<Reading>>>, TimeRange);

template <typename Item>
Summary mergeSummaries(const SummarySource &summaries, TimeRange ends)
{
    Accumulator accumulator({accumulatedSections<Item>});
    int minExponent = Grid::finestExponent;
    summaries(accumulator.request(), [&](const Summary &each) {
        accumulator.add(each);
        minExponent = std::max(minExponent, each.grid.exponent);
    });
    Summary summary = accumulator.summary();
    addDetail<true>(summary, accumulator, ends, minExponent, [&](auto &...sinks) {
        summaries({Summary::Cells | Summary::MergedSpans | Summary::Notable},
                  [&](const Summary &each) { (sinks.add(each), ...); });
    });
    return summary;
}

template Summary mergeSummaries<Span>(const SummarySource &, TimeRange);
template Summary mergeSummaries<Interval>(const SummarySource &, TimeRange);
template Summary mergeSummaries<Reading>(const SummarySource &, TimeRange);

} // namespace cyclesight
