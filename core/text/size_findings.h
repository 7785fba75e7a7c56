#pragma once

#include "analysis/size/usage.h"

namespace cyclesight {

/// A likely way to save memory. Its texts are plain.
struct SizeFinding {
    std::string id; ///< For scripts: soft_double, soft_float, printf_float, exceptions, heap, log_strings, unoptimised
                    ///< or no_sections.
    QString title;
    QString detail;
    Usage atStake; ///< What the things that it names take now; not all of it may be saved.
};

/// Most at stake first.
std::vector<SizeFinding> makeSizeFindings(const Footprint &footprint);

} // namespace cyclesight
