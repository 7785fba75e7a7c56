#pragma once

#include "cli/grammar/grammar.h"

namespace cyclesight::cli {

/// A word or number of the help texts, and its meaning.
struct Term {
    QString name;
    QString meaning;
};

std::vector<Term> inputTerms();
std::vector<Term> exitStatusTerms();

/// For --help. The text of the window, which is the command without a name, also lists `allCommands`.
QString helpText(const Command &command, const std::vector<Command> &allCommands);

} // namespace cyclesight::cli
