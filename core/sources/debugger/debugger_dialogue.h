#pragma once

#include "model/records.h"

#include <QByteArray>
#include <QString>

#include <chrono>
#include <stdexcept>
#include <vector>

/// What the sources that take samples through a debugger have in common.
namespace cyclesight {

/// Ends a connection. The source connects again, unless it is `final`.
class DebuggerError : public std::runtime_error {
public:
    explicit DebuggerError(const QString &reason, bool isFinal = false)
        : std::runtime_error(reason.toStdString()), final(isFinal)
    {
    }
    bool final;
};

/// The connection to a debugger. Its calls wait, and throw DebuggerError once it has closed.
class DebuggerWire {
public:
    virtual ~DebuggerWire() = default;

    virtual void write(const QByteArray &bytes) = 0;
    /// What has arrived, which may be nothing.
    virtual QByteArray poll() = 0;
    /// At least one byte. Throws if the answer to the last `write` takes too long.
    virtual QByteArray read() = 0;
    /// For a random time around `mean`, so that samples cannot fall in step with the firmware's own periods.
    virtual void pause(std::chrono::microseconds mean) = 0;
};

/// A longer answer is refused.
inline constexpr qsizetype maxDebuggerAnswer = 1 << 20;

struct DebuggerSamples {
    std::vector<record::Sample> samples; ///< Without their times.
    QString obstacle{};                  ///< A sentence, if the core cannot be sampled just now.
};

/// The dialogue on one connection. Its calls throw DebuggerError.
class DebuggerDialogue {
public:
    virtual ~DebuggerDialogue() = default;

    virtual void begin() = 0;
    virtual DebuggerSamples takeSamples() = 0;
    /// Whether closing the connection now could leave the core halted.
    virtual bool mayHaveHalted() const { return false; }

protected:
    /// Whether to read the code at this turn's PC too, by which an ELF file of another build is recognised.
    static bool wantsCode(std::uint64_t turn) { return turn < 32 || turn % 32 == 0; }
};

} // namespace cyclesight
