#pragma once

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
    enum class Kind : std::uint8_t { Serial, Demo, StandardInput, Tcp, Listen };
    Kind kind = Kind::Serial;
    QString name; ///< As the user gave it: a port or a link to one, "demo", "-", "tcp://…" or "listen://…".
    SerialSettings serial;
};

} // namespace cyclesight
