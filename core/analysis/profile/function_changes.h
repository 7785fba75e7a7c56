#pragma once

#include "analysis/profile/profile.h"

#include <span>

namespace cyclesight {

/// One function's self share in two sets of runs.
struct FunctionChange {
    enum class Verdict : std::uint8_t { Grew, Shrank, Same };

    ProfileFunction function; ///< For its kind and name.
    std::string file;         ///< Without folders.
    SampledShare before;
    SampledShare after;
    SampledShare change; ///< A difference of shares, and so signed. Its margin is what a verdict needs.
    Verdict verdict = Verdict::Same;
    bool idle = false; ///< It only fills spare time, so its growth is no loss.
};

/// Functions are matched by their name and their file's name, because lines and folders differ between builds. Code
/// without a name is left out. What grew comes first, then what shrank, each by the size of the change. Idle code
/// follows them.
///
/// Empty unless every profile has samples and uses symbols.
std::vector<FunctionChange> compareFunctions(std::span<const Profile *const> before,
                                             std::span<const Profile *const> after);

/// Those that grew or shrank, and the hottest few of the others.
std::span<const FunctionChange> notableChanges(const std::vector<FunctionChange> &changes);

} // namespace cyclesight
