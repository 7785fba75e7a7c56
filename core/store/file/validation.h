#pragma once

#include "model/footprint.h"
#include "store/summary/summary.h"
#include "store/types/block_index.h"
#include "store/types/catalog.h"
#include "store/types/status.h"

/// What queries take for granted of a session. A checksum shows only that a block is what was written, and anybody may
/// have written it. Each of these throws DamagedBlock.
namespace cyclesight {

/// What a session's blocks may refer to.
struct Bounds {
    std::size_t counters = 0;
    std::size_t lanes = 0;
    std::size_t paths = 0;
    Status last;
    /// At N: how many counters the first N of the catalog's `totalsBeforeAttach` need.
    std::vector<std::size_t> countersBeforeAttach{0};
    std::vector<bool> lostLanes; ///< By LaneId.
};

Bounds boundsOf(const Catalog &catalog, const Status &last);

void requireValid(const Catalog &catalog, const Status &last);
/// `items` is how many the stream has had, where a status counts them.
void requireValid(const BlockIndex &index, std::optional<std::uint64_t> items);
template <typename Item>
void requireValid(const std::vector<Item> &items, const std::optional<Extent> &extent, const Bounds &bounds);
void requireValid(const Grid &grid);
void requireValid(const Summary &summary, StreamKind stream, const Extent &extent, const Bounds &bounds);
void requireValid(const Footprint &footprint);
void requireValid(const std::vector<Bookmark> &bookmarks);

} // namespace cyclesight
