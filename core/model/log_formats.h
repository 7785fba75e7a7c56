#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cyclesight {

/// The PERF_LOG formats of one build of a firmware: all that is needed to turn its log records into text.
struct LogFormats {
    std::uint64_t buildMark = 0; ///< The probe sends the same number with its log lines.
    std::vector<std::string> formats;

    bool operator==(const LogFormats &) const = default;
};

} // namespace cyclesight
