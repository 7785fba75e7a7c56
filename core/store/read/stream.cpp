#include "store/read/stream.h"

#include "model/cancellation.h"
#include "model/input_error.h"
#include "model/messages.h"
#include "store/file/block_codec.h"
#include "store/file/block_weight.h"
#include "store/file/session_file.h"
#include "store/file/span_codec.h"
#include "store/summary/accumulator.h"

namespace cyclesight {
namespace {

/// What is made from a block is cached under that block's key with one of these added.
constexpr std::int64_t withoutHistogramsKey = std::int64_t{1} << 56;
constexpr std::int64_t callsKey = std::int64_t{2} << 56;

template <typename Content>
std::shared_ptr<const Content> cachedIn(SessionFile &file, std::int64_t key)
{
    throwIfCancelled();
    return std::static_pointer_cast<const Content>(file.cache().find(key));
}

template <typename Content>
std::shared_ptr<const Content> keptIn(SessionFile &file, std::int64_t key, Content content)
{
    auto kept = std::make_shared<const Content>(std::move(content));
    file.cache().insert(key, kept, weightOf(*kept));
    return kept;
}

template <typename Content>
Content readBlock(SessionFile &file, const BlockIndex &index, BlockId block,
                  Content (*decode)(std::span<const std::uint8_t>))
{
    const std::optional<Bytes> bytes = file.read(block.key());
    if (!bytes) {
        throw InputError(Messages::tr("The recorder has removed this part of the session since it was opened, to keep "
                                      "to its size limit or because the disk is full. Open the session again."));
    }
    const BlockIndex::Level &level = index.levels.at(block.level);
    const Extent &extent = level.extents.at(block.number - level.first);
    try {
        Content content = decode(*bytes);
        if constexpr (std::is_same_v<Content, Summary>) {
            if (file.bounds) {
                requireValid(content, block.stream, extent, *file.bounds);
            }
        } else {
            BlockReader::require(content.size() >= extent.items);
            if (file.bounds) {
                // A recorder in another program may have added to a stream's last block since the index was read.
                content.resize(extent.items);
                requireValid(content, extent, *file.bounds);
            }
        }
        return content;
    } catch (const DamagedBlock &) {
        file.throwDamaged();
    }
}

} // namespace

template <typename Item>
typename Stream<Item>::Items Stream<Item>::items(BlockId block) const
{
    if (Items cached = cachedIn<std::vector<Item>>(*file, block.key())) {
        return cached;
    }
    if constexpr (std::is_same_v<Item, Span>) {
        return keptIn(*file, block.key(), readBlock(*file, *index, block, decodeSpans));
    } else {
        return keptIn(*file, block.key(), readBlock(*file, *index, block, decodeBlock<std::vector<Item>>));
    }
}

template <typename Item>
std::shared_ptr<const Summary> Stream<Item>::summary(BlockId block, Histograms histograms) const
{
    std::shared_ptr<const Summary> cached = cachedIn<Summary>(*file, block.key());
    if (!cached && histograms == Histograms::Needless) {
        cached = cachedIn<Summary>(*file, block.key() + withoutHistogramsKey);
    }
    if (cached) {
        return cached;
    }
    Summary read = readBlock(*file, *index, block, decodeBlock<Summary>);
    constexpr std::size_t maxKeptWhole = 64;
    if (histograms == Histograms::Wanted || read.counters.size() <= maxKeptWhole) {
        return keptIn(*file, block.key(), std::move(read));
    }
    for (CounterSummary &counter : read.counters) {
        counter = {counter.counter, counter.totals};
    }
    return keptIn(*file, block.key() + withoutHistogramsKey, std::move(read));
}

template <typename Item>
std::shared_ptr<const std::vector<std::uint64_t>> Stream<Item>::calls(BlockId block) const
{
    if (auto cached = cachedIn<std::vector<std::uint64_t>>(*file, block.key() + callsKey)) {
        return cached;
    }
    const std::shared_ptr<const Summary> totals = summary(block, Histograms::Needless);
    std::vector<std::uint64_t> calls;
    for (const CounterSummary &counter : totals->counters) {
        grownAt(calls, indexOf(counter.counter)) = counter.totals.calls;
    }
    return keptIn(*file, block.key() + callsKey, std::move(calls));
}

template struct Stream<Span>;
template struct Stream<Interval>;
template struct Stream<Reading>;
template struct Stream<Line>;
template struct Stream<Status>;

} // namespace cyclesight
