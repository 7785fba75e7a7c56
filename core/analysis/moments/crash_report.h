#pragma once

#include "store/read/session.h"

#include <optional>
#include <string>
#include <vector>

namespace cyclesight {

/// An address in the firmware, with as much as its ELF file tells.
struct CodePlace {
    std::uint64_t address = 0;
    std::string function; ///< Empty if unknown, as is the file.
    std::string file;
    std::uint32_t line = 0;
};

struct CrashReport {
    Crash crash;
    /// The instruction that a handler interrupted, or else the call of PERF_Crash.
    CodePlace place;
    std::optional<CodePlace>
        caller;           ///< Where the interrupted code's return address leads, if that is another function.
    std::string openSpan; ///< The innermost in the context that ran. Empty if there is none.
    /// The session's ELF file is not the firmware that crashed, so the places have only addresses.
    bool otherBuild = false;
};

/// The crashes in the range, the earliest first. With symbols, the first call may take as long as indexing them does.
std::vector<CrashReport> crashReportsIn(const Session &session, TimeRange range);

} // namespace cyclesight
