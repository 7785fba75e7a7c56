#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace cyclesight {

struct AddressRange {
    std::uint64_t start = 0;
    std::uint64_t end = 0; ///< The first address after it.
};

/// Finds the item that holds an address, by binary search.
class AddressIndex {
public:
    struct Item {
        AddressRange range;
        std::size_t number = 0; ///< Where ranges overlap, the highest number wins.
    };

    AddressIndex() = default;
    explicit AddressIndex(std::vector<Item> items);

    /// The item's number.
    std::optional<std::size_t> find(std::uint64_t address) const;

private:
    std::vector<Item> m_pieces; ///< Sorted, and without overlaps.
};

} // namespace cyclesight
