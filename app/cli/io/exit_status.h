#pragma once

#include <QString>

#include <stdexcept>

namespace cyclesight::cli {

/// Scripts rely on these numbers.
enum class ExitStatus : int {
    Fine = 0,
    Regressed = 1, ///< A budget is broken, or the code got slower.
    WrongUsage = 2,
    Unusable = 3,      ///< The input is unreadable, or the measurement not good enough to judge.
    Interrupted = 130, ///< Before there was a result.
};

/// A command line that cannot be carried out as it stands.
class UsageError : public std::runtime_error {
public:
    explicit UsageError(const QString &message) : std::runtime_error(message.toStdString()) {}
};

} // namespace cyclesight::cli
