#pragma once

#include "analysis/size/usage.h"

namespace cyclesight {

/// A likely way to save flash or RAM, with its evidence.
struct SizeSaving {
    enum class Kind : std::uint8_t {
        SoftDouble,
        SoftFloat,
        PrintfFloat,
        Exceptions,
        Heap,
        LogStrings,
        Unoptimised,
        NoSectionFlags,
    };

    Kind kind{};
    Usage atStake;                  ///< What these things take now; not all of it may be saved.
    std::vector<std::string> names; ///< Of the sections and symbols, or of the source files.
    std::uint64_t strings = 0;      ///< For LogStrings, which has no names.
};

/// Most at stake first.
std::vector<SizeSaving> findSizeSavings(const Footprint &footprint);

} // namespace cyclesight
