#pragma once

#include "analysis/findings/warnings.h"
#include "capture/capture.h"

#include <functional>

namespace cyclesight::cli {

/// An INPUT, and how to read it. What is unset of a port's settings is as remembered for its board.
struct InputArguments {
    QString name;
    std::optional<double> durationSeconds;
    std::optional<int> baud;
    std::optional<bool> dtr;
    std::optional<bool> rts;
    std::optional<FlowControl> flow;
    QString dictionary;
    std::optional<SwoSettings> swo;
    QString patterns;
};

struct ScopeArguments {
    std::optional<double> fromSeconds;
    std::optional<double> toSeconds;
    bool sinceBoot = false;
};

/// Whether the INPUT is listened to, as opposed to read like a file. Standard input is only with a duration.
bool isLive(const InputArguments &input);

/// Reads a FILE, showing progress.
Session readFile(const InputArguments &input);

/// For a temporary session.
CaptureOptions captureOptionsOf(const InputArguments &input);

/// Captures until the duration is over, the source ends, or the user interrupts. It shows progress or, given a
/// `follower`, hands that each snapshot. Trouble that may pass is printed as a warning. Trouble that spoiled the
/// capture is left in the returned state's diagnosis.
CaptureState listen(const CaptureOptions &options, std::optional<double> durationSeconds,
                    const std::function<void(const Session &)> &follower = {});

/// Prints the new diagnosis, or that the one before has cleared.
void announceChange(const std::optional<Diagnosis> &before, const CaptureState &state);
void announceCrash();

/// Throws the diagnosis, if there is one, as an InputError.
void requireSuccess(const CaptureState &state);

/// Reads a FILE, or listens to a SOURCE for its duration.
Session sessionOf(const InputArguments &input);

Scope scopeOf(const ScopeArguments &arguments);

/// What a report calls the INPUT. It leaves out the folders, because reports are shared with other people.
QString titleOf(const InputArguments &input);

/// An INPUT's figures.
struct Measurement {
    Session session;
    Scope scope;
    Table table;
    std::vector<Warning> warnings;
};

/// Reads a FILE or listens to a SOURCE, and prints the warnings. Throws InputError if no figures came.
/// A command that does not print the table passes a `detail`, which saves working out the percentiles of all counters.
Measurement measure(const InputArguments &input, const ScopeArguments &scope,
                    const std::optional<Detail> &detail = std::nullopt);

/// The row of that name. Throws a UsageError that suggests the nearest.
CounterId counterNamed(const Table &table, const QString &name);

} // namespace cyclesight::cli
