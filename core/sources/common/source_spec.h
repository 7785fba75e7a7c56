#pragma once

#include "model/swo_settings.h"

#include <QString>

#include <cstdint>

namespace cyclesight {

enum class FlowControl : std::uint8_t { None, Hardware };

/// Frames are always 8N1. XON/XOFF is not offered, because the stream is binary.
struct SerialSettings {
    int baud = 115200;
    bool dtr = true;
    bool rts = true; ///< Ignored under hardware flow control.
    FlowControl flow = FlowControl::None;

    bool operator==(const SerialSettings &) const = default;
};

/// Where live bytes come from.
struct SourceSpec {
    enum class Kind : std::uint8_t { Serial, Demo, StandardInput, Tcp, Listen, OpenOcd, Gdb };
    Kind kind = Kind::Serial;
    QString name; ///< As the user gave it: a port or a link to one, "demo", "-", or a URL.
    SerialSettings serial;
    std::optional<SwoSettings> swo{}; ///< Set if its bytes are SWO.

    /// A kind of Tcp, which asks the board to start recording.
    bool isSystemView() const { return name.startsWith("systemview://", Qt::CaseInsensitive); }
    /// It takes samples through a debugger, and so gives records in place of bytes.
    bool isDebugger() const { return kind == Kind::OpenOcd || kind == Kind::Gdb; }
};

} // namespace cyclesight
