#pragma once

#include <tsl/robin_map.h>

#include <cstdint>

namespace cyclesight {

struct NumberHash {
    /// The table takes the lowest bits, so every bit of the key must reach them.
    std::size_t operator()(std::uint64_t key) const
    {
        constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15U;
        key *= multiplier;
        return ((key ^ key >> 32) * multiplier) >> 32;
    }
};

/// For look-ups made once a span, where the division in std::unordered_map would show. Its entries move.
template <typename Value>
using NumberMap = tsl::robin_map<std::uint64_t, Value, NumberHash>;

} // namespace cyclesight
