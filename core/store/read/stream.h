#pragma once

#include "store/read/session.h"
#include "store/summary/summary.h"
#include "store/types/block_index.h"

namespace cyclesight {

class SessionFile;

template <typename Item>
inline constexpr bool isSummarised = !std::is_same_v<Item, Line> && !std::is_same_v<Item, Status> &&
                                     !std::is_same_v<Item, Sample> && !std::is_same_v<Item, KernelEvent>;

/// Reads a summary without using the cache.
Summary readSummary(SessionFile &file, BlockId block, const SummaryRequest &request);

/// One kind of a session's items: sealed blocks in the file, and the newest items in memory. Immutable.
template <typename Item>
struct Stream {
    using Items = std::shared_ptr<const std::vector<Item>>;

    std::shared_ptr<SessionFile> file;
    std::shared_ptr<const BlockIndex> index = std::make_shared<const BlockIndex>();
    Items tail = std::make_shared<const std::vector<Item>>();
    Extent tailExtent;
    /// Set if the file has one summary of all items. It has their totals, histograms and paths only.
    std::optional<BlockIndex::Step> whole;

    /// These throw InputError for damage, and for a block that was trimmed after this snapshot was taken.
    Items items(BlockId block) const;
    std::shared_ptr<const Summary> summary(BlockId block, const SummaryRequest &request) const;
    /// For the writer, which still has the items.
    void cache(BlockId block, Items content) const;
};

/// The totals of each counter over the stream's first `count` items, by CounterId. The sum over the summaries stays in
/// the cache, so a growing session adds only its newest ones.
template <typename Item>
std::vector<Totals> runningTotals(const Stream<Item> &stream, std::uint64_t count);

struct Streams {
    Stream<Span> spans;
    Stream<Interval> intervals;
    Stream<Reading> readings;
    Stream<Line> lines;
    Stream<Status> statuses;
    /// The spans around the worst moments, saved from trimming.
    Stream<Span>::Items pinnedSpans = std::make_shared<const std::vector<Span>>();
    Stream<Sample> samples{};
    Stream<Sample> thinnedSamples{};
    Stream<KernelEvent> kernelEvents{};
};

/// The part of a stream that one Session shows. It must not outlive that session.
template <typename Item>
class StreamView {
public:
    StreamView(const Stream<Item> &stream, std::uint64_t count) : m_stream(stream), m_count(count) {}

    std::shared_ptr<const Summary> summary(BlockId block, const SummaryRequest &request) const
    {
        return m_stream.summary(block, request);
    }
    /// The totals, histograms or paths of all its items, if the file has them ready. Otherwise null.
    std::shared_ptr<const Summary> wholeSummary(const SummaryRequest &request) const
    {
        return m_stream.whole && m_stream.whole->extent.items == m_count ? summary(m_stream.whole->block, request)
                                                                         : nullptr;
    }
    std::vector<Totals> totals() const { return runningTotals(m_stream, m_count); }

    /// Visits all that may touch the range, in the order of arrival: `onSummary(summary, step)` for the blocks whose
    /// extent `suffices` or whose items were trimmed, and `onItems(items, numberOfTheFirst)` for the rest.
    template <typename OnSummary, typename OnItems>
    void walk(TimeRange range, const std::function<bool(const Extent &)> &suffices, const SummaryRequest &request,
              OnSummary onSummary, OnItems onItems) const
    {
        for (const BlockIndex::Step &step : m_stream.index->plan(m_count, range, suffices)) {
            if (step.block.level > 0) {
                onSummary(*m_stream.summary(step.block, request), step);
            } else {
                onItems(visible(*m_stream.items(step.block), step.extent), step.extent.firstItem);
            }
        }
        if (const Extent &tail = m_stream.tailExtent;
            tail.items != 0 && tail.firstItem < m_count && tail.touches(range)) {
            onItems(visible(*m_stream.tail, tail), tail.firstItem);
        }
    }

    /// Calls `visit(item)` for every item that may touch the range and was not trimmed. It costs by the item.
    template <typename Visit>
    void forEach(TimeRange range, Visit visit) const
    {
        walk(
            range, [](const Extent &) { return false; }, {.sections = 0},
            [](const Summary &, const BlockIndex::Step &) {},
            [&](std::span<const Item> items, std::uint64_t) { std::ranges::for_each(items, std::ref(visit)); });
    }

    /// Adds what may touch the range to a sink such as TimeBuckets, in as much detail as buckets of that width need.
    template <typename Sink>
    void aggregate(TimeRange range, Seconds bucketWidth, Sink &sink) const
    {
        walk(
            range,
            [&](const Extent &extent) { return extent.lastEnd - extent.firstEnd <= bucketWidth * summaryBuckets; },
            sink.request(), [&](const Summary &summary, const BlockIndex::Step &) { sink.add(summary); },
            [&](std::span<const Item> items, std::uint64_t) {
                for (const Item &item : items) {
                    sink.add(item);
                }
            });
    }

    /// Calls `visit(item, number)` for the items numbered from `first` up to `end` that were not trimmed.
    template <typename Visit>
    void forEachNumbered(std::uint64_t first, std::uint64_t end, Visit visit) const
    {
        const auto visitBlock = [&](std::span<const Item> items, std::uint64_t firstItem) {
            for (std::uint64_t number = std::max(first, firstItem); number < std::min(end, firstItem + items.size());
                 ++number) {
                visit(items[number - firstItem], number);
            }
        };
        end = std::min(end, m_count);
        const BlockIndex::Level &level = itemBlocks();
        auto extent = std::ranges::upper_bound(level.extents, first, {},
                                               [](const Extent &each) { return each.firstItem + each.items; });
        for (; extent != level.extents.end() && extent->firstItem < end; ++extent) {
            const BlockId block{m_stream.index->stream, 0,
                                level.first + static_cast<std::uint64_t>(extent - level.extents.begin())};
            visitBlock(visible(*m_stream.items(block), *extent), extent->firstItem);
        }
        visitBlock(*m_stream.tail, m_stream.tailExtent.firstItem);
    }

    /// The number of the first item to arrive whose time is at or after the moment, or the count of items.
    std::uint64_t firstAtOrAfter(Seconds moment) const
    {
        const std::vector<Extent> &extents = itemBlocks().extents;
        const auto block =
            std::ranges::find_if(extents, [&](const Extent &extent) { return extent.lastEnd >= moment; });
        const Extent &extent = block != extents.end() ? *block : m_stream.tailExtent;
        std::uint64_t found = m_count;
        forEachNumbered(extent.firstItem, extent.firstItem + extent.items, [&](const Item &item, std::uint64_t number) {
            found = item.at >= moment ? std::min(found, number) : found;
        });
        return found;
    }

    /// The oldest block whose items were not trimmed.
    Extent oldestKept() const
    {
        return itemBlocks().extents.empty() ? m_stream.tailExtent : itemBlocks().extents.front();
    }

private:
    const BlockIndex::Level &itemBlocks() const
    {
        static const BlockIndex::Level none;
        return m_stream.index->levels.empty() ? none : m_stream.index->levels.front();
    }
    std::span<const Item> visible(const std::vector<Item> &items, const Extent &extent) const
    {
        return std::span(items).first(
            std::min<std::uint64_t>({items.size(), extent.items, m_count - extent.firstItem}));
    }

    const Stream<Item> &m_stream;
    std::uint64_t m_count;
};

inline StreamView<Span> spansOf(const Session &session)
{
    return {session.streams().spans, session.status().spans};
}

inline StreamView<Interval> intervalsOf(const Session &session)
{
    return {session.streams().intervals, session.status().intervals};
}

inline StreamView<Reading> readingsOf(const Session &session)
{
    return {session.streams().readings, session.status().readings};
}

inline StreamView<Sample> samplesOf(const Session &session)
{
    return {session.streams().samples, session.status().samples};
}

inline StreamView<Sample> thinnedSamplesOf(const Session &session)
{
    return {session.streams().thinnedSamples, session.status().thinnedSamples};
}

inline StreamView<KernelEvent> kernelEventsOf(const Session &session)
{
    return {session.streams().kernelEvents, session.status().kernelEvents};
}

inline StreamView<Line> linesOf(const Session &session)
{
    return {session.streams().lines, session.status().lines};
}

} // namespace cyclesight
