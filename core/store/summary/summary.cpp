#include "store/summary/summary.h"

#include "store/summary/notable_spans.h"
#include "store/summary/run_merger.h"
#include "store/summary/time_buckets.h"

namespace cyclesight {
namespace {

template <typename Part, typename... Sinks>
void aggregate(std::span<const std::shared_ptr<const Part>> parts, Sinks &...sinks)
{
    for (const std::shared_ptr<const Part> &part : parts) {
        if constexpr (std::is_same_v<Part, Summary>) {
            (sinks.add(*part), ...);
        } else {
            for (const auto &item : *part) {
                (sinks.add(item), ...);
            }
        }
    }
}

} // namespace

template <typename Part>
Summary summarise(std::span<const std::shared_ptr<const Part>> parts, TimeRange ends)
{
    Summary summary;
    Accumulator accumulator;
    aggregate(parts, accumulator);
    accumulator.writeTo(summary);

    // With very many counters, a full grid would be as large as the items that it stands for.
    constexpr std::size_t maxCells = 16384;
    const std::size_t buckets = std::clamp<std::size_t>(maxCells / (summary.counters.size() + 1), 2, summaryBuckets);
    int minExponent = Grid::finestExponent;
    if constexpr (std::is_same_v<Part, Summary>) {
        for (const std::shared_ptr<const Part> &part : parts) {
            minExponent = std::max(minExponent, part->grid.exponent);
        }
    }
    TimeBuckets timeBuckets(Grid::covering(ends, static_cast<int>(buckets), minExponent));

    if constexpr (std::is_same_v<Part, Summary> || std::is_same_v<Part, std::vector<Span>>) {
        RunMerger runs(Grid::covering(ends, summaryBuckets));
        NotableSpans notable(accumulator);
        aggregate(parts, timeBuckets, runs, notable);
        summary.runs = runs.rows();
        summary.notable = notable.spans();
    } else {
        aggregate(parts, timeBuckets);
    }
    timeBuckets.writeTo(summary);
    return summary;
}

template Summary summarise(std::span<const std::shared_ptr<const std::vector<Span>>>, TimeRange);
template Summary summarise(std::span<const std::shared_ptr<const std::vector<Interval>>>, TimeRange);
template Summary summarise(std::span<const std::shared_ptr<const std::vector<Reading>>>, TimeRange);
template Summary summarise(std::span<const std::shared_ptr<const Summary>>, TimeRange);

} // namespace cyclesight
