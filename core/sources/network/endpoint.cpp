#include "sources/network/endpoint.h"

#include <QHostAddress>
#include <QObject>
#include <QTcpSocket>
#include <QUrl>

namespace cyclesight {
namespace {

std::optional<Endpoint> readEndpoint(const QString &text, int usualPort = -1)
{
    const QUrl url("tcp://" + text, QUrl::StrictMode);
    const bool bare = url.userInfo().isEmpty() && url.path().size() <= 1 && !url.hasQuery() && !url.hasFragment();
    if (!url.isValid() || !bare || url.host().isEmpty() || url.port(usualPort) < 0) {
        return std::nullopt;
    }
    return Endpoint{url.host(), static_cast<std::uint16_t>(url.port(usualPort))};
}

} // namespace

QString Endpoint::text() const
{
    return (host.contains(':') ? '[' + host + ']' : host) + ':' + QString::number(port);
}

std::optional<Endpoint> readLocalEndpoint(const QString &text)
{
    const QString loopback = "127.0.0.1";
    const bool portAlone = text.lastIndexOf(':') <= 0;
    std::optional<Endpoint> endpoint = readEndpoint(portAlone ? loopback + ':' + text.section(':', -1) : text);
    if (endpoint && endpoint->host == "localhost") {
        endpoint->host = loopback;
    }
    return endpoint && !QHostAddress(endpoint->host).isNull() ? endpoint : std::nullopt;
}

std::optional<Endpoint> endpointOf(const SourceSpec &source)
{
    const QString scheme = source.name.section("://", 0, 0).toLower();
    const QString address = source.name.section("://", 1);
    if (scheme == "listen") {
        return readLocalEndpoint(address);
    }
    if (scheme != "tcp" && !source.isDebugger() && !source.isSystemView()) {
        return std::nullopt;
    }
    constexpr int tclPortOfOpenOcd = 6666;
    const std::optional<Endpoint> endpoint = readEndpoint(address, scheme == "openocd" ? tclPortOfOpenOcd : -1);
    return endpoint && endpoint->port != 0 ? endpoint : std::nullopt;
}

std::optional<QString> addressError(const SourceSpec &source)
{
    if (source.isSystemView() && !endpointOf(source)) {
        return QObject::tr("\"%1\" is not systemview://HOST:PORT, such as systemview://localhost:9091.")
            .arg(source.name);
    }
    if (source.kind == SourceSpec::Kind::Tcp && !endpointOf(source)) {
        return QObject::tr("\"%1\" is not tcp://HOST:PORT, such as tcp://localhost:9090.").arg(source.name);
    }
    if (source.kind == SourceSpec::Kind::Listen && !endpointOf(source)) {
        return QObject::tr("\"%1\" is not listen://ADDRESS:PORT, such as listen://127.0.0.1:9000.").arg(source.name);
    }
    if (source.kind == SourceSpec::Kind::OpenOcd && !endpointOf(source)) {
        return QObject::tr("\"%1\" is not openocd://HOST[:PORT], such as openocd://localhost.").arg(source.name);
    }
    if (source.kind == SourceSpec::Kind::Gdb && !endpointOf(source)) {
        return QObject::tr("\"%1\" is not gdb://HOST:PORT, such as gdb://localhost:3333.").arg(source.name);
    }
    return std::nullopt;
}

bool isConnectedToItself(const QTcpSocket &socket)
{
    return socket.localPort() == socket.peerPort() && socket.localAddress() == socket.peerAddress();
}

} // namespace cyclesight
