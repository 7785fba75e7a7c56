#pragma once

#include "cli/grammar/grammar.h"

#include <vector>

/// Each command has one file, with its arguments, its options and help, and what it does.
namespace cyclesight::cli {

Command windowCommand();
Command portsCommand();
Command recordCommand();
Command statsCommand();
Command explainCommand();
Command profileCommand();
Command exportCommand();
Command compareCommand();
Command checkCommand();
Command serveCommand();
Command sizeCommand();
Command consoleCommand();
Command dictionaryCommand();

/// In the order of the help text. The window comes first.
inline std::vector<Command> allCommands()
{
    return {windowCommand(),  portsCommand(),   recordCommand(),    statsCommand(), explainCommand(),
            profileCommand(), exportCommand(),  compareCommand(),   checkCommand(), serveCommand(),
            sizeCommand(),    consoleCommand(), dictionaryCommand()};
}

} // namespace cyclesight::cli
