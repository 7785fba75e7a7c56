#pragma once

#include "cli/grammar/grammar.h"

namespace cyclesight::cli {

/// What --help prints, in 80 columns. The window's help is the program's, and lists the commands.
QString helpText(const Command &command);

} // namespace cyclesight::cli
