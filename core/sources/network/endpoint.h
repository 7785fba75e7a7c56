#pragma once

#include "sources/common/source_spec.h"

#include <optional>

class QTcpSocket;

namespace cyclesight {

/// One end of a TCP connection.
struct Endpoint {
    QString host; ///< A name or a numeric address, without brackets.
    std::uint16_t port = 0;

    /// HOST:PORT, with an IPv6 address in brackets.
    QString text() const;
};

/// Reads ADDRESS:PORT, :PORT or PORT as a place to listen on. The host that comes back is numeric, and is loopback if
/// none was given. Port 0 leaves the choice to the system.
std::optional<Endpoint> readLocalEndpoint(const QString &text);

/// Of a source on the network whose address is valid.
std::optional<Endpoint> endpointOf(const SourceSpec &source);

/// A sentence for the user, if the source is on the network and its address is not valid.
std::optional<QString> addressError(const SourceSpec &source);

/// Connecting to an unused local port for long enough ends in a connection to oneself, which would hold that port.
bool isConnectedToItself(const QTcpSocket &socket);

} // namespace cyclesight
