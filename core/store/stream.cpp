#include "store/stream.h"

#include "model/input_error.h"
#include "store/cancellation.h"
#include "store/file/block_codec.h"
#include "store/file/block_weight.h"
#include "store/file/session_file.h"
#include "store/file/span_codec.h"
#include "store/store_text.h"

namespace cyclesight {
namespace {

template <typename Content>
std::shared_ptr<const Content> loadBlock(SessionFile &file, const BlockIndex &index, BlockId block,
                                         Content (*decode)(std::span<const std::uint8_t>))
{
    throwIfCancelled();
    if (auto cached = file.cache().find(block.key())) {
        return std::static_pointer_cast<const Content>(cached);
    }
    const std::optional<Bytes> bytes = file.read(block.key());
    if (!bytes) {
        throw InputError(StoreText::tr("The recorder has removed this part of the session since it was opened, to keep "
                                       "to its size limit or because the disk is full. Open the session again."));
    }
    const BlockIndex::Level &level = index.levels.at(block.level);
    const Extent &extent = level.extents.at(block.number - level.first);
    try {
        auto content = std::make_shared<Content>(decode(*bytes));
        if constexpr (std::is_same_v<Content, Summary>) {
            if (file.bounds) {
                requireSound(*content, block.stream, extent, *file.bounds);
            }
        } else {
            BlockReader::require(content->size() >= extent.items);
            if (file.bounds) {
                // A recorder in another program may have added to a stream's last block since the index was read.
                content->resize(extent.items);
                requireSound(*content, extent, *file.bounds);
            }
        }
        file.cache().insert(block.key(), content, weightOf(*content));
        return content;
    } catch (const DamagedBlock &) {
        file.throwDamaged();
    }
}

} // namespace

template <typename Item>
typename Stream<Item>::Items Stream<Item>::items(BlockId block) const
{
    if constexpr (std::is_same_v<Item, Span>) {
        return loadBlock(*file, *index, block, decodeSpans);
    } else {
        return loadBlock(*file, *index, block, decodeBlock<std::vector<Item>>);
    }
}

template <typename Item>
std::shared_ptr<const Summary> Stream<Item>::summary(BlockId block) const
{
    return loadBlock(*file, *index, block, decodeBlock<Summary>);
}

template struct Stream<Span>;
template struct Stream<Interval>;
template struct Stream<Reading>;
template struct Stream<Line>;
template struct Stream<Status>;

} // namespace cyclesight
