#include "sources/network/listen_source.h"

#include "sources/device.h"
#include "sources/network/caller.h"
#include "sources/network/endpoint.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTimer>

#include <list>

namespace cyclesight {
namespace {

using namespace std::chrono_literals;

/// A connection that ends within this time brought a message; one that lasts is a stream.
constexpr auto shortConnection = 2s;
/// A probe sends several times a second. One that is quiet for this long may have reset without closing.
constexpr auto probeSilence = 2s;
/// Text gives way to bytes that have waited this long: at its next pause, or after twice the time without one.
constexpr auto textPatience = 4s;
constexpr auto textPause = 250ms;
/// For this long, later connections wait to see what an earlier one brings.
constexpr auto beforeAttach = 1s;
constexpr std::size_t maxCallers = 200;

class ListenDevice : public Device {
public:
    ListenDevice(const SourceSpec &spec, Inbox &inbox) : Device(inbox), m_place(endpointOf(spec).value_or(Endpoint{}))
    {
        if (const std::optional<QString> fault = faultInAddress(spec)) {
            report({Link::State::Failed, spec.name, *fault});
            return;
        }
        m_server.setProxy(QNetworkProxy::NoProxy);
        connect(&m_server, &QTcpServer::newConnection, this, &ListenDevice::admit);
        connect(&m_beat, &QTimer::timeout, this, [this] { m_server.isListening() ? attend() : bind(); });
        m_beat.start(250ms);
        bind();
    }

    ~ListenDevice() override
    {
        for (QTcpSocket *socket : m_server.findChildren<QTcpSocket *>()) {
            socket->disconnect(this);
        }
        attend();
        // Whoever still waits behind a probe is not the board of this session.
        if (m_speaker != nullptr && m_speaker->isProbe()) {
            return;
        }
        for (Caller &caller : m_callers) {
            if (caller.hasBytes()) {
                report({Link::State::Listening, m_place.text()});
                giveTurnTo(caller);
            }
        }
    }

    void send(const QByteArray &bytes) override
    {
        if (m_speaker != nullptr) {
            m_speaker->send(bytes);
        }
    }

private:
    void bind()
    {
        if (m_server.listen(QHostAddress(m_place.host), m_place.port)) {
            m_place.port = m_server.serverPort();
            report({Link::State::Listening, m_place.text()});
            return;
        }
        const bool taken = m_server.serverError() == QAbstractSocket::AddressInUseError;
        report({taken ? Link::State::Busy : Link::State::Refused, m_place.text(), m_server.errorString()});
    }

    void admit()
    {
        while (QTcpSocket *socket = m_server.nextPendingConnection()) {
            makeRoom();
            m_callers.emplace_back(socket);
            connect(socket, &QTcpSocket::readyRead, this, &ListenDevice::attend);
            connect(socket, &QTcpSocket::disconnected, this, &ListenDevice::attend);
        }
    }

    /// A newcomer is never turned away, or a crowd of idle clients could lock the board out.
    void makeRoom()
    {
        if (m_callers.size() >= maxCallers) {
            m_callers.erase(std::ranges::min_element(m_callers, {}, [this](const Caller &caller) {
                return std::tuple(&caller == m_speaker, caller.isProbe(), caller.isOver(), -caller.quietFor());
            }));
        }
    }

    void attend()
    {
        for (Caller &caller : m_callers) {
            caller.receive();
        }
        if (m_speaker != nullptr) {
            deliver(m_speaker->take());
        }
        while (true) {
            Caller *next = nextInLine();
            if (m_speaker != nullptr && (m_speaker->isOver() || (next != nullptr && givesWayTo(*next)))) {
                endTurn();
            }
            if (m_speaker != nullptr || next == nullptr) {
                break;
            }
            giveTurnTo(*next);
        }
        m_callers.remove_if(
            [this](const Caller &caller) { return &caller != m_speaker && caller.isOver() && !caller.hasBytes(); });
    }

    /// Probes first, and then whoever has waited longest. Other bytes are held back until their sender hangs up or
    /// turns out to stream, so that a message stays whole whoever else is sending.
    Caller *nextInLine()
    {
        Caller *next = nullptr;
        for (Caller &caller : m_callers) {
            const bool ready = caller.isProbe() || caller.isOver() || caller.waitedFor() > shortConnection;
            // Sockets are not served in the order in which they connected, and a report out of order looks like a
            // reset.
            if (&caller != m_speaker && !ready && caller.lasted() < beforeAttach) {
                break;
            }
            if (&caller == m_speaker || !caller.hasBytes() || !ready) {
                continue;
            }
            if (next == nullptr || caller.goesBefore(*next)) {
                next = &caller;
            }
        }
        return next;
    }

    bool givesWayTo(const Caller &next) const
    {
        if (m_speaker->isProbe()) {
            return (next.isProbe() || next.isOver()) && m_speaker->quietFor() > probeSilence;
        }
        const bool paused = m_speaker->quietFor() > textPause;
        return next.isProbe() || next.waitedFor() > (paused ? textPatience : 2 * textPatience);
    }

    void giveTurnTo(Caller &caller)
    {
        m_speaker = &caller;
        report({Link::State::Open, caller.address()});
        deliver(caller.take());
    }

    void endTurn()
    {
        const bool streamBroke = m_speaker->isProbe() && m_speaker->lasted() > shortConnection;
        m_speaker = nullptr;
        report({streamBroke ? Link::State::Missing : Link::State::Listening, m_place.text()});
    }

    Endpoint m_place;
    QTcpServer m_server;
    std::list<Caller> m_callers; ///< Oldest first.
    Caller *m_speaker = nullptr; ///< Has the turn.
    QTimer m_beat;
};

} // namespace

std::unique_ptr<Source> startListenSource(const SourceSpec &spec, Inbox &inbox)
{
    return startDevice([spec, &inbox] { return std::make_unique<ListenDevice>(spec, inbox); });
}

} // namespace cyclesight
