#pragma once

#include "cli/grammar/arguments.h"
#include "cli/grammar/grammar.h"

#include <vector>

/// Each command has one file, with its arguments, its options and help, and what it does.
namespace cyclesight::cli {

/// In the order of the help text. The window comes first.
std::vector<Command> allCommands();

Command windowCommand();
Command portsCommand();
Command recordCommand();
Command statsCommand();
Command exportCommand();
Command compareCommand();
Command checkCommand();
Command serveCommand();
Command sizeCommand();
Command consoleCommand();
Command dictionaryCommand();

// SHIM
ExitStatus runStats(const StatsArguments &arguments);
ExitStatus runCompare(const CompareArguments &arguments);
ExitStatus runCheck(const CheckArguments &arguments);

} // namespace cyclesight::cli
