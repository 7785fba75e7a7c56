#include "analysis/spans/span_search.h"

#include "analysis/spans/span_walk.h"
#include "analysis/stats/block_search.h"

namespace cyclesight {
namespace {

/// `bound(extent, totals)` is the best possible score of a block that may hold the counter; the totals are null if
/// unknown. `toBeat()` is asked after each block.
template <typename Bound, typename Consider, typename ToBeat>
void searchSpansOf(const Session &session, CounterId counter, TimeRange range, Bound bound, Consider consider,
                   ToBeat toBeat)
{
    const auto considerAll = [&](std::span<const Span> spans) {
        for (const Span &span : spans) {
            if (span.counter == counter && span.end <= session.extent().to) {
                consider(span);
            }
        }
    };
    considerAll(*session.streams().pinnedSpans);
    searchBlocks(
        session.streams().spans, session.status().spans, withItsEnd(range),
        [&](const Extent &extent, const Summary *summary) {
            const Totals *totals = summary != nullptr ? totalsIn(*summary, counter) : nullptr;
            return summary != nullptr && totals == nullptr ? noScore : bound(extent, totals);
        },
        [&](std::span<const Span> spans) {
            considerAll(spans);
            return toBeat();
        },
        CounterSet(counter));
}

auto steppingOrder(const Span &span)
{
    return std::tie(span.start, span.lane, span.depth, span.end);
}

} // namespace

std::optional<Span> adjacentSpan(const Session &session, CounterId counter, const Span &from, StepDirection direction)
{
    const bool later = direction == StepDirection::Later;
    const auto precedes = [later](const Span &left, const Span &right) {
        return later ? steppingOrder(left) < steppingOrder(right) : steppingOrder(right) < steppingOrder(left);
    };
    const auto score = [later](Seconds start) { return later ? -start.count() : start.count(); };
    constexpr TimeRange always = TimeRange::always();
    std::optional<Span> best;
    searchSpansOf(
        session, counter, later ? TimeRange{from.start, always.to} : TimeRange{always.from, from.start},
        [&](const Extent &extent, const Totals *) { return score(later ? extent.firstStart : extent.lastEnd); },
        [&](const Span &span) {
            if (precedes(from, span) && (!best || precedes(span, *best))) {
                best = span;
            }
        },
        // Another block may hold a span with the very same start.
        [&] { return best ? std::nextafter(score(best->start), noScore) : noScore; });
    return best;
}

std::optional<Span> longestSpan(const Session &session, CounterId counter, TimeRange ends)
{
    std::optional<Span> best;
    searchSpansOf(
        session, counter, ends,
        [](const Extent &, const Totals *totals) { return totals != nullptr ? totals->max.count : HUGE_VAL; },
        [&](const Span &span) {
            if (withItsEnd(ends).contains(span.end) && (!best || span.elapsed > best->elapsed)) {
                best = span;
            }
        },
        [&] { return best ? best->elapsed.count : noScore; });
    return best;
}

std::optional<Span> typicalSpan(const Session &session, const Span &near, Cycles usual)
{
    constexpr int maxBlocks = 24;
    constexpr double closeEnough = 0.02;
    // Another caller, or an interruption, makes a span a worse model than a slightly different length does.
    const auto unlikeness = [&](const Span &span) {
        return std::abs((span.elapsed - usual) / std::max(usual, Cycles{1})) + (span.path != near.path ? 0.015 : 0) +
               (span.net != span.elapsed ? 0.004 : 0);
    };
    std::optional<Span> best;
    int blocks = 0;
    searchSpansOf(
        session, near.counter, TimeRange::always(),
        [&](const Extent &extent, const Totals *) {
            return -std::max({extent.firstEnd - near.end, near.end - extent.lastEnd, Seconds{}}).count();
        },
        [&](const Span &span) {
            if (span != near && (!best || unlikeness(span) < unlikeness(*best))) {
                best = span;
            }
        },
        [&] { return ++blocks == maxBlocks || (best && unlikeness(*best) <= closeEnough) ? HUGE_VAL : noScore; });
    return best;
}

std::optional<Span> spanDrawnAt(const Session &session, LaneId lane, std::uint8_t depth, TimeRange drawn)
{
    std::optional<Span> found;
    forEachSpanTouching(session, {drawn.to, drawn.to}, [&](const Span &span) {
        if (span.lane == lane && span.depth == depth && span.start == drawn.from && span.end == drawn.to) {
            found = span;
        }
    });
    return found;
}

TimeRange rangeAround(const Session &session, Seconds moment, std::size_t blocksBefore, std::size_t blocksAfter)
{
    const Stream<Span> &stream = session.streams().spans;
    if (stream.index->levels.empty()) {
        return session.extent();
    }
    const BlockIndex::Level &level = stream.index->levels.front();
    const std::vector<Extent> &blocks = level.extents;
    // Blocks are in the order of arrival, which is near enough to that of time for choosing how much to read.
    const auto after = static_cast<std::size_t>(
        std::ranges::partition_point(blocks, [&](const Extent &extent) { return extent.firstEnd <= moment; }) -
        blocks.begin());
    TimeRange searchRange = session.extent();
    if (after > blocksBefore || (level.first != 0 && !blocks.empty())) {
        searchRange.from = std::min(blocks[after - std::min(after, blocksBefore + 1)].firstEnd, moment);
    }
    if (after + blocksAfter < blocks.size()) {
        searchRange.to =
            std::clamp(blocks[after + blocksAfter].firstEnd, std::min(moment, searchRange.to), searchRange.to);
    }
    return searchRange;
}

std::vector<Span> longestSpans(const Session &session, CounterId counter, TimeRange range, Cycles above,
                               std::size_t maxCount)
{
    std::vector<Span> longest;
    searchBlocks(
        session.streams().spans, session.status().spans, range,
        [&](const Extent &, const Summary *summary) {
            const Totals *totals = summary != nullptr ? totalsIn(*summary, counter) : nullptr;
            return summary == nullptr                         ? HUGE_VAL
                   : totals != nullptr && totals->max > above ? totals->max.count
                                                              : noScore;
        },
        [&](std::span<const Span> spans) {
            std::ranges::copy_if(spans, std::back_inserter(longest), [&](const Span &span) {
                return span.counter == counter && span.elapsed > above && range.contains(span.end);
            });
            std::ranges::stable_sort(longest, std::greater(), &Span::elapsed);
            longest.resize(std::min(longest.size(), maxCount));
            return longest.size() == maxCount ? longest.back().elapsed.count : noScore;
        },
        CounterSet(counter));
    return longest;
}

} // namespace cyclesight
