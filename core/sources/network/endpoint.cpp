#include "sources/network/endpoint.h"

#include <QHostAddress>
#include <QObject>
#include <QUrl>

namespace cyclesight {
namespace {

std::optional<Endpoint> readEndpoint(const QString &text)
{
    const QUrl url("tcp://" + text, QUrl::StrictMode);
    const bool bare = url.userInfo().isEmpty() && url.path().size() <= 1 && !url.hasQuery() && !url.hasFragment();
    if (!url.isValid() || !bare || url.host().isEmpty() || url.port() < 0) {
        return std::nullopt;
    }
    return Endpoint{url.host(), static_cast<std::uint16_t>(url.port())};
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
    const std::optional<Endpoint> endpoint = scheme == "tcp" ? readEndpoint(address) : std::nullopt;
    return endpoint && endpoint->port != 0 ? endpoint : std::nullopt;
}

std::optional<QString> addressError(const SourceSpec &source)
{
    if (source.kind == SourceSpec::Kind::Tcp && !endpointOf(source)) {
        return QObject::tr("\"%1\" is not tcp://HOST:PORT, such as tcp://localhost:9090.").arg(source.name);
    }
    if (source.kind == SourceSpec::Kind::Listen && !endpointOf(source)) {
        return QObject::tr("\"%1\" is not listen://ADDRESS:PORT, such as listen://127.0.0.1:9000.").arg(source.name);
    }
    return std::nullopt;
}

} // namespace cyclesight
