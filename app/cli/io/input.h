#pragma once

#include "analysis/stats/health.h"
#include "cli/grammar/arguments.h"

namespace cyclesight::cli {

/// Whether the INPUT is listened to, as opposed to read like a file. Standard input is only with a duration.
bool isLive(const InputArguments &input);

/// Reads a FILE, showing progress.
Session readFile(const InputArguments &input);

/// Reads a FILE, or listens to a SOURCE for its duration.
Session sessionOf(const InputArguments &input);

Scope scopeOf(const ScopeArguments &arguments);

/// What a report calls the INPUT. It leaves out the folders, which are nobody else's business.
QString titleOf(const InputArguments &input);

/// An INPUT's figures.
struct Measurement {
    Session session;
    Scope scope;
    Table table;
    std::vector<Warning> warnings;
};

/// Reads a FILE or listens to a SOURCE, and prints the warnings. Throws InputError if no figures came.
Measurement measure(const InputArguments &input, const ScopeArguments &scope);

/// The row of that name. Throws a UsageError that suggests the nearest.
CounterId counterNamed(const Table &table, const QString &name);

} // namespace cyclesight::cli
