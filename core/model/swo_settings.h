#pragma once

#include <cstdint>
#include <optional>

namespace cyclesight {

/// What the user must say of an SWO stream, because its bytes do not.
struct SwoSettings {
    static constexpr double leastMegahertz = 0.001;
    static constexpr double mostMegahertz = 10'000;

    std::optional<std::uint64_t> clockHz; ///< The rate at which its time stamps count.

    bool operator==(const SwoSettings &) const = default;
};

} // namespace cyclesight
