#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

/// Indices into a session's catalog. They are given in order of first appearance and never change.
namespace cyclesight {

enum class CounterId : std::uint32_t {};
enum class LaneId : std::uint16_t {}; ///< A context on one core.
enum class PathId : std::uint32_t {}; ///< A counter under one chain of callers in one lane.

/// A place in a firmware's code.
struct CodeAddress {
    std::uint64_t image = 0; ///< Tells the firmware's build from others.
    std::uint64_t address = 0;

    auto operator<=>(const CodeAddress &) const = default;
};

inline constexpr CounterId noCounter{0xFFFFFFFF};
inline constexpr PathId noPath{0xFFFFFFFF};

inline constexpr std::size_t maxCounters = 65'000;
inline constexpr std::size_t maxLanes = 65'000;
inline constexpr std::size_t maxPaths = 200'000;

template <typename Id>
requires std::is_enum_v<Id>
constexpr std::size_t indexOf(Id id)
{
    return static_cast<std::size_t>(id);
}

} // namespace cyclesight
