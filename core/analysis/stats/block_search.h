#pragma once

#include "store/read/stream.h"

#include <queue>

namespace cyclesight {

/// The score of a block that holds nothing of interest, and the score to beat before anything is found.
inline constexpr double noScore = -std::numeric_limits<double>::infinity();

/// What a summary knows of the counter; null if it has no calls there.
inline const Totals *totalsIn(const Summary &summary, CounterId counter)
{
    const auto found = std::ranges::lower_bound(summary.counters, counter, {}, &CounterSummary::counter);
    return found != summary.counters.end() && found->counter == counter ? &found->totals : nullptr;
}

/// Finds the best items of a stream without reading the rest, by opening the most promising block first.
///
/// `bestScore(extent, summary)` is the highest score that a block's items could have; the summary covers the block, or
/// is null. `visit(items)` returns the score that a block must beat from then on. Where spans were trimmed, it gets
/// those that their summary kept.
template <typename Item, typename BestScore, typename Visit>
void searchBlocks(const Stream<Item> &stream, std::uint64_t count, TimeRange range, BestScore bestScore, Visit visit,
                  const CounterSet &counters = {})
{
    const SummaryRequest totals{Summary::CounterTotals, counters};
    struct Candidate {
        double bestScore = 0;
        BlockId block;
        Extent extent;
        bool isTail = false;

        bool operator<(const Candidate &other) const { return bestScore < other.bestScore; }
    };
    std::priority_queue<Candidate> candidates;
    const auto offer = [&](BlockId block, const Extent &extent, const Summary *above) {
        if (extent.touches(range)) {
            candidates.push(
                {bestScore(extent, block.level > 0 ? stream.summary(block, totals).get() : above), block, extent});
        }
    };
    for (const BlockIndex::Step &step : stream.index->plan(count, range, [](const Extent &) { return true; })) {
        offer(step.block, step.extent, nullptr);
    }
    if (const Extent &tail = stream.tailExtent; tail.items != 0 && tail.firstItem < count && tail.touches(range)) {
        candidates.push({bestScore(tail, nullptr), {}, tail, true});
    }

    for (double toBeat = noScore; !candidates.empty() && candidates.top().bestScore > toBeat;) {
        const Candidate best = candidates.top();
        candidates.pop();
        if (best.block.level == 0) {
            const auto items = best.isTail ? stream.tail : stream.items(best.block);
            const auto visible =
                std::min<std::uint64_t>({items->size(), best.extent.items, count - best.extent.firstItem});
            toBeat = visit(std::span(*items).first(visible));
            continue;
        }
        const std::shared_ptr<const Summary> summary = stream.summary(best.block, totals);
        const auto level = static_cast<std::uint8_t>(best.block.level - 1);
        const BlockIndex::Level &below = stream.index->levels[level];
        const std::uint64_t first = best.block.number * BlockId::fanOut;
        if (first >= below.first && first + BlockId::fanOut <= below.end()) {
            for (std::uint64_t number = first; number < first + BlockId::fanOut; ++number) {
                offer({best.block.stream, level, number}, below.extents[number - below.first], summary.get());
            }
        } else if constexpr (std::is_same_v<Item, Span>) {
            toBeat = visit(std::span(stream.summary(best.block, {Summary::Notable, counters})->notable));
        }
    }
}

} // namespace cyclesight
