#pragma once

#include "sources/debugger/debugger_dialogue.h"

#include <optional>

namespace cyclesight {

/// The packets of GDB's remote serial protocol. Its calls throw DebuggerError.
class GdbProtocol {
public:
    explicit GdbProtocol(DebuggerWire &wire) : m_wire(wire) {}

    static QByteArray packetOf(const QByteArray &body);
    /// Whether the packet says that the core has stopped.
    static bool isStopReply(const QByteArray &body);

    void send(const QByteArray &body) { m_wire.write(packetOf(body)); }
    /// The next packet that is not the server's own console output.
    QByteArray receive();
    /// The same, if it has already arrived.
    std::optional<QByteArray> poll();
    /// The answer to a request, for which the core must be halted.
    QByteArray ask(const QByteArray &body);

private:
    std::optional<QByteArray> takePacket();

    DebuggerWire &m_wire;
    QByteArray m_received;
    int m_skipped = 0; ///< Packets since the last one of use.
};

} // namespace cyclesight
