#include "store/write/stream_writer.h"

#include "store/file/session_file.h"
#include "store/file/span_codec.h"

#include <numeric>

namespace cyclesight {

template <typename Item>
StreamWriter<Item>::StreamWriter(std::shared_ptr<SessionFile> file, StreamKind kind)
    : m_file(std::move(file)), m_index{kind, {{}}}, m_snapshot{m_file}
{
}

template <typename Item>
void StreamWriter<Item>::setTimebase(const Timebase &timebase)
{
    if (timebase != m_timebase && !m_tail.empty()) {
        seal();
    }
    m_timebase = timebase;
}

template <typename Item>
void StreamWriter<Item>::writeTail()
{
    if (!m_tail.empty() && m_writtenItems != count()) {
        m_file->write(nextBlock(0).key(), tailExtent(), encodeTail());
        m_writtenItems = count();
    }
}

template <typename Item>
const Stream<Item> &StreamWriter<Item>::snapshot()
{
    if (m_indexChanged || m_snapshot.tail->size() != m_tail.size()) {
        m_snapshot.tail = std::make_shared<const std::vector<Item>>(m_tail);
        m_snapshot.tailExtent = tailExtent();
    }
    if (std::exchange(m_indexChanged, false)) {
        m_snapshot.index = std::make_shared<const BlockIndex>(m_index);
    }
    return m_snapshot;
}

template <typename Item>
void StreamWriter<Item>::seal()
{
    const BlockId block = nextBlock(0);
    const Extent extent = tailExtent();
    const Bytes bytes = encodeTail();
    m_file->write(block.key(), extent, bytes);
    addToIndex(0, extent, bytes.size());
    m_sealedItems += m_tail.size();
    auto items = std::make_shared<const std::vector<Item>>(std::exchange(m_tail, {}));
    m_tail.reserve(blockItems);
    // A live view is about to ask for it. A recording that nobody watches need not fill the cache.
    if (m_snapshot.tail.use_count() > 1) {
        m_snapshot.cache(block, items);
    }
    if constexpr (summarised) {
        m_openBlocks.push_back(std::move(items));
        for (std::size_t level = 1; m_index.levels[level - 1].end() % BlockId::fanOut == 0; ++level) {
            addSummary(level);
        }
    }
}

template <typename Item>
void StreamWriter<Item>::addSummary(std::size_t level)
{
    if constexpr (summarised) {
        Extent extent;
        for (const Extent &child : std::span(m_index.levels[level - 1].extents).last(BlockId::fanOut)) {
            extent.append(child);
        }
        const auto children = [&](const SummaryRequest &request, const std::function<void(const Summary &)> &visit) {
            for (std::uint64_t age = BlockId::fanOut; age > 0; --age) {
                BlockId child = nextBlock(level - 1);
                child.number -= age;
                visit(readSummary(*m_file, child, request));
            }
        };
        const TimeRange ends{extent.firstEnd, extent.lastEnd};
        const Summary summary =
            level == 1 ? summarise<Item>(std::exchange(m_openBlocks, {}), ends) : mergeSummaries<Item>(children, ends);
        addToIndex(level, extent, m_file->write(nextBlock(level), extent, summary));
    }
}

template <typename Item>
Extent StreamWriter<Item>::tailExtent() const
{
    if (m_tail.empty()) {
        return {m_sealedItems};
    }
    constexpr TimeRange always = TimeRange::always();
    Extent extent{m_sealedItems, m_tail.size(), always.to, always.to, always.from};
    for (const Item &item : m_tail) {
        TimeRange time;
        if constexpr (requires { item.start; }) {
            time = {item.start, item.end};
        } else {
            time = {item.at, item.at};
        }
        extent.firstStart = std::min(extent.firstStart, time.from);
        extent.firstEnd = std::min(extent.firstEnd, time.to);
        extent.lastEnd = std::max(extent.lastEnd, time.to);
    }
    return extent;
}

template <typename Item>
Bytes StreamWriter<Item>::encodeTail() const
{
    if constexpr (std::is_same_v<Item, Span>) {
        return encodeSpans(m_tail, m_timebase);
    } else {
        return encodeBlock(m_tail);
    }
}

template <typename Item>
BlockId StreamWriter<Item>::nextBlock(std::size_t level) const
{
    return {m_index.stream, static_cast<std::uint8_t>(level),
            level < m_index.levels.size() ? m_index.levels[level].end() : 0};
}

template <typename Item>
void StreamWriter<Item>::addToIndex(std::size_t level, const Extent &extent, std::size_t bytes)
{
    grownAt(m_index.levels, level).extents.push_back(extent);
    grownAt(m_blockBytes, level).push_back(bytes);
    m_indexChanged = true;
}

template <typename Item>
std::size_t StreamWriter<Item>::trimmableBlocks(std::size_t level) const
{
    const BlockIndex::Level &blocks = m_index.levels[level];
    if constexpr (!summarised) {
        return blocks.extents.size();
    }
    // A summary goes only after all that it stands for, and only under a summary of its own.
    std::uint64_t end = level + 1 < m_index.levels.size() ? m_index.levels[level + 1].end() * BlockId::fanOut : 0;
    if (level > 0) {
        end = std::min(end, m_index.levels[level - 1].first / BlockId::fanOut / BlockId::fanOut * BlockId::fanOut);
    }
    return end > blocks.first ? end - blocks.first : 0;
}

template <typename Item>
std::vector<std::uint64_t> StreamWriter<Item>::trimmableBytes() const
{
    std::vector<std::uint64_t> bytes;
    for (std::size_t level = 0; level < m_blockBytes.size(); ++level) {
        const auto first = m_blockBytes[level].begin();
        bytes.push_back(
            std::accumulate(first, first + static_cast<std::ptrdiff_t>(trimmableBlocks(level)), std::uint64_t{0}));
    }
    return bytes;
}

template <typename Item>
std::vector<BlockId> StreamWriter<Item>::oldestGroup(std::size_t level) const
{
    std::vector<BlockId> group;
    while (group.size() < (summarised ? BlockId::fanOut : 1)) {
        group.push_back({m_index.stream, static_cast<std::uint8_t>(level), m_index.levels[level].first + group.size()});
    }
    return group;
}

template <typename Item>
void StreamWriter<Item>::trim(std::size_t level)
{
    const std::vector<BlockId> group = oldestGroup(level);
    m_file->write([&](Database &database) {
        for (const BlockId block : group) {
            removeBlock(database, block.key());
        }
    });
    BlockIndex::Level &blocks = m_index.levels[level];
    blocks.extents.erase(blocks.extents.begin(), blocks.extents.begin() + std::ssize(group));
    m_blockBytes[level].erase(m_blockBytes[level].begin(), m_blockBytes[level].begin() + std::ssize(group));
    blocks.first += group.size();
    m_indexChanged = true;
}

template class StreamWriter<Span>;
template class StreamWriter<Interval>;
template class StreamWriter<Reading>;
template class StreamWriter<Sample>;
template class StreamWriter<KernelEvent>;
template class StreamWriter<Line>;
template class StreamWriter<Status>;

} // namespace cyclesight
