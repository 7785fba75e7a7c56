#include "sources/network/listen_source.h"

#include "decoders/probe/frame_decoder.h"
#include "platform/devices.h"
#include "sources/network/endpoint.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

#include <algorithm>
#include <list>
#include <tuple>
#include <utility>

namespace cyclesight {
namespace {

using namespace std::chrono_literals;

/// A connection that ends within this time brought a message; one that lasts is a stream.
constexpr auto shortConnection = 2s;
/// A probe sends several times per second. One that is quiet for this long may have reset without closing.
constexpr auto probeSilence = 2s;
/// Text gives way to bytes that have waited this long: at its next pause, or after twice the time without one.
constexpr auto textMaxWait = 4s;
constexpr auto textPause = 250ms;
/// For this long, later connections wait to see what an earlier one brings.
constexpr auto earlierClientWait = 1s;
constexpr std::size_t maxClients = 200;

constexpr qint64 maxHeldBytes = 256 << 10;
constexpr qint64 socketBufferBytes = 64 << 10;

/// One connection to a listening source, and the bytes that it has sent and that nobody has taken yet. It holds a
/// bounded amount; beyond that the sender has to wait, so nothing is dropped. It lives on the source's thread.
class Client {
public:
    using Clock = std::chrono::steady_clock;

    /// Takes the socket over.
    Client(QTcpSocket *socket, const ListenClock &clock);

    /// Moves what has arrived into the held bytes.
    void receive();
    QByteArray take();
    void send(const QByteArray &bytes);

    const QString &address() const { return m_address; }
    /// A valid frame has come, so this is a board with our probe.
    bool isProbe() const { return m_probe; }
    bool hasBytes() const { return !m_held.isEmpty(); }
    /// It has disconnected, and all that it sent is held or taken.
    bool hasEnded() const;

    /// Whether it comes before the other in the queue of waiting clients.
    bool goesBefore(const Client &other) const;

    Clock::duration lasted() const { return m_clock() - m_connectedAt; }
    Clock::duration quietFor() const { return m_clock() - m_receivedAt; }
    /// Of the oldest held byte.
    Clock::duration waitedFor() const { return hasBytes() ? m_clock() - m_heldSince : Clock::duration{}; }

private:
    const ListenClock &m_clock;
    /// A client is often dropped from within one of its socket's signals.
    std::unique_ptr<QTcpSocket, QScopedPointerDeleteLater> m_socket;
    QString m_address;
    QByteArray m_held;
    FrameDecoder m_decoder;
    bool m_probe = false;
    Clock::time_point m_connectedAt = m_clock();
    Clock::time_point m_receivedAt = m_connectedAt;
    Clock::time_point m_heldSince;
};

Client::Client(QTcpSocket *socket, const ListenClock &clock)
    : m_clock(clock), m_socket(socket), m_address(Endpoint{socket->peerAddress().toString(), socket->peerPort()}.text())
{
    socket->setReadBufferSize(socketBufferBytes);
    keepAlive(*socket);
}

void Client::receive()
{
    const qint64 count = std::min(m_socket->bytesAvailable(), maxHeldBytes - m_held.size());
    if (count <= 0) {
        return;
    }
    const QByteArray bytes = m_socket->read(count);
    m_receivedAt = m_clock();
    m_heldSince = hasBytes() ? m_heldSince : m_receivedAt;
    m_held += bytes;
    if (!m_probe) {
        Records records;
        m_decoder.feed(
            {reinterpret_cast<const std::uint8_t *>(bytes.constData()), static_cast<std::size_t>(bytes.size())},
            records);
        m_probe = std::ranges::any_of(records, [](const Record &item) {
            return std::holds_alternative<record::Frame>(item) || std::holds_alternative<record::UnknownVersion>(item);
        });
    }
}

QByteArray Client::take()
{
    QByteArray bytes = std::exchange(m_held, {});
    // What found no room before is not announced again.
    receive();
    return bytes + std::exchange(m_held, {});
}

void Client::send(const QByteArray &bytes)
{
    if (m_socket->state() == QTcpSocket::ConnectedState) {
        m_socket->write(bytes);
    }
}

bool Client::goesBefore(const Client &other) const
{
    if (m_probe != other.m_probe) {
        return m_probe;
    }
    const bool messages = hasEnded() && other.hasEnded();
    return m_probe || messages ? m_connectedAt < other.m_connectedAt : m_heldSince < other.m_heldSince;
}

bool Client::hasEnded() const
{
    return m_socket->state() != QTcpSocket::ConnectedState && m_socket->bytesAvailable() == 0;
}

class ListenDevice : public Device {
public:
    ListenDevice(const SourceSpec &spec, Inbox &inbox, ListenClock clock)
        : Device(inbox), m_clock(std::move(clock)), m_endpoint(endpointOf(spec).value_or(Endpoint{}))
    {
        if (const std::optional<QString> fault = addressError(spec)) {
            report({Link::State::Failed, spec.name, *fault});
            return;
        }
        m_server.setProxy(QNetworkProxy::NoProxy);
        connect(&m_server, &QTcpServer::newConnection, this, &ListenDevice::acceptClients);
        connect(&m_timer, &QTimer::timeout, this, [this] { m_server.isListening() ? serveClients() : bind(); });
        m_timer.start(250ms);
        bind();
    }

    ~ListenDevice() override
    {
        for (QTcpSocket *socket : m_server.findChildren<QTcpSocket *>()) {
            socket->disconnect(this);
        }
        serveClients();
        // Whoever still waits behind a probe is not the board of this session.
        if (m_active != nullptr && m_active->isProbe()) {
            return;
        }
        for (Client &client : m_clients) {
            if (client.hasBytes()) {
                report({Link::State::Listening, m_endpoint.text()});
                activate(client);
            }
        }
    }

    void send(const QByteArray &bytes) override
    {
        if (m_active != nullptr) {
            m_active->send(bytes);
        }
    }

private:
    void bind()
    {
        if (m_server.listen(QHostAddress(m_endpoint.host), m_endpoint.port)) {
            m_endpoint.port = m_server.serverPort();
            report({Link::State::Listening, m_endpoint.text()});
            return;
        }
        const bool taken = m_server.serverError() == QAbstractSocket::AddressInUseError;
        report({taken ? Link::State::Busy : Link::State::Refused, m_endpoint.text(), m_server.errorString()});
    }

    void acceptClients()
    {
        while (QTcpSocket *socket = m_server.nextPendingConnection()) {
            makeRoom();
            m_clients.emplace_back(socket, m_clock);
            connect(socket, &QTcpSocket::readyRead, this, &ListenDevice::serveClients);
            connect(socket, &QTcpSocket::disconnected, this, &ListenDevice::serveClients);
        }
    }

    /// A newcomer is never turned away, or a crowd of idle clients could lock the board out.
    void makeRoom()
    {
        if (m_clients.size() >= maxClients) {
            m_clients.erase(std::ranges::min_element(m_clients, {}, [this](const Client &client) {
                return std::tuple(&client == m_active, client.isProbe(), client.hasEnded(), -client.quietFor());
            }));
        }
    }

    void serveClients()
    {
        for (Client &client : m_clients) {
            client.receive();
        }
        if (m_active != nullptr) {
            deliver(m_active->take());
        }
        while (true) {
            Client *next = nextInLine();
            if (m_active != nullptr && (m_active->hasEnded() || (next != nullptr && givesWayTo(*next)))) {
                deactivate();
            }
            if (m_active != nullptr || next == nullptr) {
                break;
            }
            activate(*next);
        }
        m_clients.remove_if(
            [this](const Client &client) { return &client != m_active && client.hasEnded() && !client.hasBytes(); });
    }

    /// Probes first, and then whoever has waited longest. Other bytes are held back until their sender disconnects or
    /// turns out to stream, so that a message stays whole whoever else is sending.
    Client *nextInLine()
    {
        Client *next = nullptr;
        for (Client &client : m_clients) {
            const bool ready = client.isProbe() || client.hasEnded() || client.waitedFor() > shortConnection;
            // Sockets are not served in the order in which they connected, and a report out of order looks like a
            // reset.
            if (&client != m_active && !ready && client.lasted() < earlierClientWait) {
                break;
            }
            if (&client == m_active || !client.hasBytes() || !ready) {
                continue;
            }
            if (next == nullptr || client.goesBefore(*next)) {
                next = &client;
            }
        }
        return next;
    }

    bool givesWayTo(const Client &next) const
    {
        if (m_active->isProbe()) {
            return (next.isProbe() || next.hasEnded()) && m_active->quietFor() > probeSilence;
        }
        const bool paused = m_active->quietFor() > textPause;
        return next.isProbe() || next.waitedFor() > (paused ? textMaxWait : 2 * textMaxWait);
    }

    void activate(Client &client)
    {
        m_active = &client;
        report({Link::State::Open, client.address()});
        deliver(client.take());
    }

    void deactivate()
    {
        const bool streamBroke = m_active->isProbe() && m_active->lasted() > shortConnection;
        m_active = nullptr;
        report({streamBroke ? Link::State::Missing : Link::State::Listening, m_endpoint.text()});
    }

    ListenClock m_clock;
    Endpoint m_endpoint;
    QTcpServer m_server;
    std::list<Client> m_clients; ///< Oldest first.
    Client *m_active = nullptr;  ///< The client whose bytes are passed on.
    QTimer m_timer;
};

} // namespace

std::unique_ptr<Source> startListenSource(const SourceSpec &spec, Inbox &inbox, const ListenClock &clock)
{
    return startDevice([spec, &inbox, clock] { return std::make_unique<ListenDevice>(spec, inbox, clock); });
}

} // namespace cyclesight
