#pragma once

#include <QString>

namespace cyclesight {

/// What a source says of its own end of the link.
struct Link {
    enum class State : std::uint8_t {
        Opening,
        Open,
        Listening,    ///< For a board to connect, or to connect again after a connection that ended normally.
        Missing,      ///< Never there, or unplugged. The source keeps looking, as it does in the next two.
        NoPermission, ///< The user may not open the port.
        Busy,         ///< Another program holds the port, or a debugger finds the core halted.
        Refused,      ///< It is no serial port, or will not take the settings. Other settings are tried when given.
        Failed,       ///< The source broke, for good.
        Ended,        ///< The stream reached its end, or the capture was stopped.
    };
    State state = State::Opening;
    QString device; ///< What was last opened or tried; a board can come back under another name.
    QString reason; ///< For Refused, Failed, a host that is Missing and a debugger that is Busy.

    bool operator==(const Link &) const = default;
};

} // namespace cyclesight
