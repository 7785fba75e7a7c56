#pragma once

#include "store/summary/summary.h"
#include "store/types/status.h"

namespace cyclesight {

/// About how much memory a decoded block takes, in bytes.
template <typename Item>
std::size_t weightOf(const std::vector<Item> &items)
{
    std::size_t bytes = items.capacity() * sizeof(Item);
    [[maybe_unused]] const void *sharedState = nullptr;
    for ([[maybe_unused]] const Item &item : items) {
        if constexpr (std::is_same_v<Item, Line>) {
            bytes += item.text.capacity();
        } else if constexpr (std::is_same_v<Item, Status>) {
            if (std::exchange(sharedState, item.board.get()) != item.board.get()) {
                bytes += sizeof(BoardState) + item.board->counters.size() * 2 * sizeof(CounterState);
            }
        } else if constexpr (std::is_same_v<Item, CounterSummary>) {
            bytes += weightOf(item.ordinary.bins) + weightOf(item.captured.bins);
        } else if constexpr (std::is_same_v<Item, CellRow>) {
            bytes += weightOf(item.cells);
        } else if constexpr (std::is_same_v<Item, RunRow>) {
            bytes += weightOf(item.runs);
        }
    }
    return bytes;
}

inline std::size_t weightOf(const Summary &summary)
{
    return weightOf(summary.counters) + weightOf(summary.cells) + weightOf(summary.paths) + weightOf(summary.runs) +
           weightOf(summary.notable);
}

} // namespace cyclesight
