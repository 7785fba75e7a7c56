#pragma once

#include "model/ids.h"
#include "model/units.h"

#include <QObject>

#include <optional>

namespace cyclesight {

/// For a board with a return wire.
struct BoardCommand {
    enum class Kind : std::uint8_t { Reset, Enable, Disable, SetBudget };
    Kind kind = Kind::Reset;
    std::optional<CounterId> counter; ///< May be unset only for a reset, which then applies to all counters.
    Cycles budget;                    ///< 0 removes it.
};

/// Messages and requests from one part of the window to another, so that the parts need not know each other. Any part
/// may emit them, on the GUI thread. Texts are plain, never markup.
class WindowEvents : public QObject {
    Q_OBJECT

signals:
    /// Shown in the banner until it is dismissed.
    void failed(const QString &message);
    /// Shown in the status bar for a few seconds.
    void announced(const QString &message);
    void momentRequested(cyclesight::Seconds moment, cyclesight::CounterId counter);
    /// Shows the crash of that moment in the timeline.
    void crashRequested(cyclesight::Seconds moment);
    /// Opens the manual at a place such as "window.md#keys", and there at the row about `message`, if it has one.
    void helpRequested(const QString &place, const QString &message);
    void comparisonRequested(cyclesight::CounterId counter);
    void firmwareRequested(const QString &elfFile);
    /// Asks for a file that names the samples.
    void symbolsRequested();
    void symbolsChanged();
    /// Shows a sampled function, by its key.
    void functionRequested(quint64 key);
    void commandRequested(const cyclesight::BoardCommand &command);
};

} // namespace cyclesight
