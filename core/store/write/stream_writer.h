#pragma once

#include "store/file/archive.h"
#include "store/read/stream.h"
#include "store/types/timebase.h"

#include <deque>

namespace cyclesight {

/// Appends to one stream: seals full blocks, and summarises every eight of a level into one of the next.
template <typename Item>
class StreamWriter {
public:
    StreamWriter(std::shared_ptr<SessionFile> file, StreamKind kind);

    void append(Item item)
    {
        m_tail.push_back(std::move(item));
        if (m_tail.size() >= blockItems) {
            seal();
        }
    }
    std::uint64_t count() const { return m_sealedItems + m_tail.size(); }
    /// For spans: those that follow lie on these ticks.
    void setTimebase(const Timebase &timebase);

    /// Ends the present block, which must have an item.
    void seal();
    /// Writes the unsealed items as a short last block, which the next call or sealing replaces.
    void writeTail();
    const Stream<Item> &snapshot();

    /// The bytes that trimming could free at each level.
    std::vector<std::uint64_t> trimmableBytes() const;
    /// The oldest blocks of that level, which `trim` would remove next.
    std::vector<BlockId> oldestGroup(std::size_t level) const;
    void trim(std::size_t level);

private:
    static constexpr bool summarised = isSummarised<Item>;
    static constexpr std::size_t blockItems =
        std::is_same_v<Item, Span>                                                        ? 8192
        : summarised || std::is_same_v<Item, Sample> || std::is_same_v<Item, KernelEvent> ? 2048
                                                                                          : 512;

    Extent tailExtent() const;
    Bytes encodeTail() const;
    BlockId nextBlock(std::size_t level) const;
    void addToIndex(std::size_t level, const Extent &extent, std::size_t bytes);
    /// Summarises the last eight blocks of the level below.
    void addSummary(std::size_t level);
    /// How many of the level's oldest blocks may go.
    std::size_t trimmableBlocks(std::size_t level) const;

    std::shared_ptr<SessionFile> m_file;
    Timebase m_timebase;
    BlockIndex m_index;
    std::vector<std::deque<std::uint64_t>> m_blockBytes; ///< Beside the index's extents.
    std::vector<Item> m_tail;
    std::uint64_t m_sealedItems = 0;
    std::uint64_t m_writtenItems = 0;
    std::vector<typename Stream<Item>::Items> m_openBlocks; ///< Not yet under a summary.
    Stream<Item> m_snapshot;
    bool m_indexChanged = true;
};

} // namespace cyclesight
