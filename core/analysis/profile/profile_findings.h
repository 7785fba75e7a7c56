#pragma once

#include "analysis/profile/profile.h"

namespace cyclesight {

/// Something in a profile that deserves a look.
struct ProfileFinding {
    enum class Kind : std::uint8_t {
        HotFunction,
        Masked,
        SoftDouble,
        SoftFloat,
        Division,
        Printf,
        Scanf,
        Heap,
        Copying,
        BusyWaiting,
    };

    Kind kind = Kind::HotFunction;
    SampleSum samples{};
    std::uint32_t function = 0;             ///< The one with the most of those samples.
    std::optional<std::uint32_t> caller{};  ///< The main caller of that function.
    std::optional<std::uint32_t> hotLine{}; ///< Of a hot function: its line with the most samples.
};

/// The largest first. A function is hot from `bottleneckShare` on, unless it idles or belongs to another finding.
std::vector<ProfileFinding> makeProfileFindings(const Profile &profile, double bottleneckShare);

/// Whether the core has nothing to do there, which its name tells, or that the core mostly slept. Polling the probe
/// counts as such.
bool isIdleFunction(const ProfileFunction &function);

} // namespace cyclesight
