#include "store/read/stream.h"

#include "model/cancellation.h"
#include "model/input_error.h"
#include "model/messages.h"
#include "store/file/format_1.h"
#include "store/file/session_file.h"
#include "store/file/span_codec.h"
#include "store/file/summary_codec.h"
#include "store/summary/accumulator.h"

namespace cyclesight {
namespace {

using CacheKind = BlockCache::Kind;

/// About how much memory something decoded takes, in bytes.
template <typename Element>
std::size_t weightOf(const std::vector<Element> &elements)
{
    std::size_t bytes = elements.capacity() * sizeof(Element);
    [[maybe_unused]] const void *sharedState = nullptr;
    for ([[maybe_unused]] const Element &element : elements) {
        if constexpr (std::is_same_v<Element, Line>) {
            bytes += element.text.capacity();
        } else if constexpr (std::is_same_v<Element, Sample>) {
            constexpr std::size_t allocationOverhead = 80;
            const SampledStack &stack = element.stack;
            bytes += allocationOverhead + stack.callers.size() * sizeof(std::uint32_t) +
                     (stack.registers.size() + stack.words.size()) * sizeof(SampledStack::Word);
        } else if constexpr (std::is_same_v<Element, Status>) {
            if (std::exchange(sharedState, element.board.get()) != element.board.get()) {
                bytes += sizeof(BoardState) + element.board->counters.size() * 2 * sizeof(CounterState);
            }
        } else if constexpr (std::is_same_v<Element, CellRow>) {
            bytes += weightOf(element.cells);
        } else if constexpr (std::is_same_v<Element, MergedSpanRow>) {
            bytes += weightOf(element.runs);
        } else if constexpr (std::is_same_v<Element, Bytes>) {
            bytes += element.capacity();
        }
    }
    return bytes;
}

std::size_t weightOf(const Summary &summary)
{
    return sizeof(summary) + weightOf(summary.counters) + weightOf(summary.cells) + weightOf(summary.paths) +
           weightOf(summary.runs) + weightOf(summary.notable);
}

std::size_t weightOf(const EncodedSummary &summary)
{
    return sizeof(summary) + weightOf(summary.directory.parts) + weightOf(summary.parts);
}

/// What `make` returns, or what it returned earlier. Without a cache it is always called.
template <typename Make>
auto cached(BlockCache *cache, const BlockCache::Key &key, Make make)
{
    using Content = decltype(make());
    std::shared_ptr<const Content> content = cache != nullptr ? cache->find<Content>(key) : nullptr;
    if (!content) {
        content = std::make_shared<const Content>(make());
        if (cache != nullptr) {
            cache->insert(key, content, weightOf(*content));
        }
    }
    return content;
}

Bytes requireStillThere(std::optional<Bytes> bytes)
{
    if (!bytes) {
        throw InputError(Messages::tr("The recorder has removed this part of the session since it was opened, to keep "
                                      "to its size limit or because the disk is full. Open the session again."));
    }
    return std::move(*bytes);
}

const Extent &extentOf(const BlockIndex &index, BlockId block)
{
    const BlockIndex::Level &level = index.levels.at(block.level);
    return level.extents.at(block.number - level.first);
}

/// A summary's directory. A summary of format 1 is one block, so it is cut into parts here, and comes with them.
EncodedSummary readDirectory(SessionFile &file, BlockId block)
{
    const Bytes bytes = requireStillThere(file.read(block.key()));
    if (file.formatVersion() == 1) {
        const Summary whole = decodeFormat1Summary(bytes);
        requireValid(whole.grid);
        return encodeSummary(whole);
    }
    EncodedSummary summary{decodeBlock<SummaryDirectory>(bytes, file.formatVersion())};
    requireValid(summary.directory.grid);
    return summary;
}

Summary decodeSummary(SessionFile &file, BlockId block, const SummaryRequest &request, BlockCache *directories,
                      BlockCache *parts)
{
    const auto stored =
        cached(directories, {block.key(), CacheKind::Directory}, [&] { return readDirectory(file, block); });
    Summary summary{stored->directory.grid};
    for (std::uint32_t number = 0; number < stored->directory.parts.size(); ++number) {
        const SummaryPart &part = stored->directory.parts[number];
        if (!part.isNeededFor(request)) {
            continue;
        }
        if (number < stored->parts.size()) {
            decodeSummaryPart(part, stored->parts[number], request.counters, summary);
            continue;
        }
        const auto bytes = cached(parts, {block.key(), CacheKind::Part, number}, [&] {
            return decompress(requireStillThere(file.readPart(block, number, part.checksum)));
        });
        decodeSummaryPart(part, *bytes, request.counters, summary);
    }
    return summary;
}

template <typename Work>
auto reportingDamage(SessionFile &file, Work work)
{
    try {
        return work();
    } catch (const DamagedBlock &) {
        file.throwDamaged();
    }
}

} // namespace

Summary readSummary(SessionFile &file, BlockId block, const SummaryRequest &request)
{
    return reportingDamage(file, [&] { return decodeSummary(file, block, request, nullptr, nullptr); });
}

template <typename Item>
typename Stream<Item>::Items Stream<Item>::items(BlockId block) const
{
    throwIfCancelled();
    const auto decode = [&] {
        const Bytes bytes = requireStillThere(file->read(block.key()));
        std::vector<Item> content;
        if constexpr (std::is_same_v<Item, Span>) {
            content = decodeSpans(bytes);
        } else {
            content = decodeBlock<std::vector<Item>>(bytes, file->formatVersion());
        }
        const Extent &extent = extentOf(*index, block);
        BlockReader::require(content.size() >= extent.items);
        if (file->bounds) {
            // A recorder in another program may have added to a stream's last block since the index was read.
            content.resize(extent.items);
            requireValid(content, extent, *file->bounds);
        }
        return content;
    };
    return reportingDamage(*file, [&] { return cached(&file->cache(), {block.key()}, decode); });
}

template <typename Item>
void Stream<Item>::cache(BlockId block, Items content) const
{
    const std::size_t bytes = weightOf(*content);
    file->cache().insert({block.key()}, std::move(content), bytes);
}

template <typename Item>
std::shared_ptr<const Summary> Stream<Item>::summary(BlockId block, const SummaryRequest &request) const
{
    throwIfCancelled();
    // Whole sections are kept decoded. Some counters' rows are picked from the parts' bytes each time, and so are
    // histograms, which need no decoding.
    const bool keepsDecoded = request.counters.isAll() && !request.wants(Summary::Histograms);
    BlockCache *const blocks = &file->cache();
    const auto decode = [&] {
        Summary content = decodeSummary(*file, block, request, blocks, keepsDecoded ? nullptr : blocks);
        if (file->bounds) {
            const bool isWhole = whole && block.key() == whole->block.key();
            requireValid(content, index->stream, isWhole ? whole->extent : extentOf(*index, block), *file->bounds);
        }
        return content;
    };
    if (request.sections == 0) {
        return std::make_shared<const Summary>();
    }
    return reportingDamage(*file, [&] {
        return cached(keepsDecoded ? blocks : nullptr, {block.key(), CacheKind::Sections, request.sections}, decode);
    });
}

template <typename Item>
std::vector<Totals> runningTotals(const Stream<Item> &stream, std::uint64_t count)
{
    Accumulator sum;
    if (const std::shared_ptr<const Summary> whole = StreamView(stream, count).wholeSummary(sum.request())) {
        sum.add(*whole);
        return sum.totals();
    }
    std::vector<BlockIndex::Step> steps =
        stream.index->plan(count, TimeRange::always(), [](const Extent &) { return true; });
    std::erase_if(steps, [](const BlockIndex::Step &step) { return step.block.level == 0; });
    // The summaries before a given one are always the same, so the last one of a sum identifies it.
    const auto keyAfter = [&](std::size_t done) {
        return BlockCache::Key{steps[done - 1].block.key(), CacheKind::RunningTotals};
    };
    std::size_t done = steps.size();
    for (; done > 0; --done) {
        if (const auto known = stream.file->cache().template find<std::vector<Totals>>(keyAfter(done))) {
            sum.setTotals(*known);
            break;
        }
    }
    for (; done < steps.size(); ++done) {
        sum.add(*stream.summary(steps[done].block, sum.request()));
        // When eight summaries become one, the sum starts again from the last one of a higher level.
        if (done + 1 == steps.size() || steps[done + 1].block.level < steps[done].block.level) {
            cached(&stream.file->cache(), keyAfter(done + 1), [&] { return sum.totals(); });
        }
    }
    const std::uint64_t summarised = steps.empty() ? 0 : steps.back().extent.firstItem + steps.back().extent.items;
    StreamView(stream, count).forEachNumbered(summarised, count, [&](const Item &item, std::uint64_t) {
        sum.add(item);
    });
    return sum.totals();
}

template std::vector<Totals> runningTotals(const Stream<Span> &, std::uint64_t);
template std::vector<Totals> runningTotals(const Stream<Interval> &, std::uint64_t);
template std::vector<Totals> runningTotals(const Stream<Reading> &, std::uint64_t);
template struct Stream<Span>;
template struct Stream<Interval>;
template struct Stream<Reading>;
template struct Stream<Sample>;
template struct Stream<KernelEvent>;
template struct Stream<Line>;
template struct Stream<Status>;

} // namespace cyclesight
