#pragma once

#include "cli/grammar/grammar.h"

namespace cyclesight::cli {

enum class Request : std::uint8_t { Run, Help, Version };

/// The command that the first word names, which is then taken from `words`; else the first, which is the window. Throws
/// UsageError for what is meant as a command and is none.
const Command &takeCommand(const std::vector<Command> &commands, QStringList &words);

/// Hands `words` to the command's options. Throws UsageError.
Request parseOptions(const Command &command, const QStringList &words);

} // namespace cyclesight::cli
