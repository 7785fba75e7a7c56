#include "symbols/elf/address_index.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace cyclesight {

AddressIndex::AddressIndex(std::vector<Item> items)
{
    std::ranges::sort(items, {}, [](const Item &item) { return item.range.start; });
    // The number and the end of each item that has started. One that has ended is removed when it comes to the top.
    std::priority_queue<std::pair<std::size_t, std::uint64_t>> started;
    for (std::size_t index = 0; index < items.size(); ++index) {
        started.emplace(items[index].number, items[index].range.end);
        const std::uint64_t nextStart = index + 1 < items.size() ? items[index + 1].range.start : UINT64_MAX;
        for (std::uint64_t address = items[index].range.start; address < nextStart && !started.empty();) {
            const auto [number, end] = started.top();
            if (end <= address) {
                started.pop();
            } else {
                m_pieces.push_back({{address, std::min(end, nextStart)}, number});
                address = m_pieces.back().range.end;
            }
        }
    }
}

std::optional<std::size_t> AddressIndex::find(std::uint64_t address) const
{
    const auto piece = std::ranges::upper_bound(m_pieces, address, {}, [](const Item &each) { return each.range.end; });
    return piece != m_pieces.end() && piece->range.start <= address ? std::optional(piece->number) : std::nullopt;
}

} // namespace cyclesight
