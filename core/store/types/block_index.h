#pragma once

#include "model/units.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace cyclesight {

/// Session files store these numbers.
enum class StreamKind : std::uint8_t {
    Spans = 1,
    Intervals = 2,
    Readings = 3,
    Lines = 4,
    Statuses = 5,
    SpanTotals = 6, ///< No items: just one summary of all the spans of a long session that has ended.
    KernelEvents = 8,
    Samples = 10,
    ThinnedSamples = 11, ///< A random few of the samples again, for a quick first picture.
};

/// A block of level 0 holds items. Block N of a higher level summarises blocks 8N to 8N + 7 of the level below.
struct BlockId {
    static constexpr std::uint64_t fanOut = 8;

    StreamKind stream{};
    std::uint8_t level = 0;
    std::uint64_t number = 0;

    /// Its row in the file.
    std::int64_t key() const
    {
        return static_cast<std::int64_t>(std::uint64_t{static_cast<std::uint8_t>(stream)} << 48 |
                                         std::uint64_t{level} << 40 | number);
    }
    static BlockId fromKey(std::int64_t key)
    {
        return {static_cast<StreamKind>(key >> 48), static_cast<std::uint8_t>(key >> 40),
                static_cast<std::uint64_t>(key) & 0xFF'FFFF'FFFF};
    }
};

inline constexpr BlockId spanTotalsBlock{StreamKind::SpanTotals, 1, 0};

/// Which items a block covers. They lie in the order of arrival, so the times of neighbours may overlap.
struct Extent {
    std::uint64_t firstItem = 0;
    std::uint64_t items = 0;
    Seconds firstStart{};
    Seconds firstEnd{};
    Seconds lastEnd{};

    /// `later` must follow directly.
    void append(const Extent &later)
    {
        *this = items == 0 ? later
                           : Extent{firstItem, items + later.items, std::min(firstStart, later.firstStart),
                                    std::min(firstEnd, later.firstEnd), std::max(lastEnd, later.lastEnd)};
    }
    bool touches(TimeRange range) const { return lastEnd >= range.from && firstStart < range.to; }
    bool endsWithin(TimeRange range) const { return range.contains(firstEnd) && range.contains(lastEnd); }
};

/// The extents of one stream's blocks. Trimming removes the oldest blocks of a level, in groups that have a summary.
struct BlockIndex {
    struct Level {
        std::uint64_t first = 0; ///< The number of the oldest block that is left.
        std::vector<Extent> extents;

        std::uint64_t end() const { return first + extents.size(); }
    };
    struct Step {
        BlockId block;
        Extent extent;
        bool trimmed = false; ///< A summary that does not suffice, but all that is left.
    };

    StreamKind stream{};
    std::vector<Level> levels;

    /// The fewest blocks that cover what touches the range among the first `items` items, in the order of arrival.
    /// A summary stands for its items where `suffices` says so.
    std::vector<Step> plan(std::uint64_t items, TimeRange range,
                           const std::function<bool(const Extent &)> &suffices) const;
};

} // namespace cyclesight
