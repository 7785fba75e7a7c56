#pragma once

#include <tsl/robin_map.h>

#include <cstdint>

namespace cyclesight {

struct NumberHash {
    std::size_t operator()(std::uint64_t key) const { return (key * 0x9E3779B97F4A7C15U) >> 40; }
};

/// For look-ups made once a span, where the division in std::unordered_map would show. Its entries move.
template <typename Value>
using NumberMap = tsl::robin_map<std::uint64_t, Value, NumberHash>;

} // namespace cyclesight
