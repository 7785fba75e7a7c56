#pragma once

#include "cli/arguments.h"
#include "cli/exit_status.h"

namespace cyclesight::cli {

struct ServeArguments {
    InputArguments input;
    QString place = "127.0.0.1:9753";
    std::optional<std::uint64_t> maxBytes;
};

/// Throws UsageError, InputError or Cancelled.
ExitStatus runServe(const ServeArguments &arguments);

} // namespace cyclesight::cli
