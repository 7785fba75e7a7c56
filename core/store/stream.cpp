#include "store/stream.h"

#include "store/cancellation.h"
#include "store/file/block_codec.h"
#include "store/file/block_weight.h"
#include "store/file/session_file.h"
#include "store/file/span_codec.h"

namespace cyclesight {
namespace {

template <typename Content>
std::shared_ptr<const Content> loadBlock(SessionFile &file, BlockId block,
                                         Content (*decode)(std::span<const std::uint8_t>))
{
    throwIfCancelled();
    if (auto cached = file.cache().find(block.key())) {
        return std::static_pointer_cast<const Content>(cached);
    }
    const Bytes bytes = file.read(block.key());
    if (bytes.empty() && !file.lists(block)) {
        return std::make_shared<const Content>();
    }
    try {
        auto content = std::make_shared<const Content>(decode(bytes));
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
        return loadBlock(*file, block, decodeSpans);
    } else {
        return loadBlock(*file, block, decodeBlock<std::vector<Item>>);
    }
}

template <typename Item>
std::shared_ptr<const Summary> Stream<Item>::summary(BlockId block) const
{
    return loadBlock(*file, block, decodeBlock<Summary>);
}

template struct Stream<Span>;
template struct Stream<Interval>;
template struct Stream<Reading>;
template struct Stream<Line>;
template struct Stream<Status>;

} // namespace cyclesight
