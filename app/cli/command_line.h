#pragma once

namespace cyclesight::cli {

/// Runs what the arguments ask for, and returns the exit status.
int runCommandLine(int argc, char **argv);

} // namespace cyclesight::cli
