#pragma once

#include "cli/grammar/arguments.h"
#include "cli/io/exit_status.h"

/// The two forms of `compare`, once the application runs and OUT has been checked.
namespace cyclesight::cli {

ExitStatus compareTwoCounters(const CompareArguments &arguments);
ExitStatus compareTwoRuns(const CompareArguments &arguments);

} // namespace cyclesight::cli
