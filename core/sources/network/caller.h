#pragma once

#include "decoders/probe/frame_decoder.h"

#include <QTcpSocket>

#include <chrono>
#include <memory>

namespace cyclesight {

/// One connection to a listening source, and the bytes that it has sent and that nobody has taken yet. It holds a
/// bounded amount; beyond that the sender has to wait, so nothing is dropped. It lives on the source's thread.
class Caller {
public:
    using Clock = std::chrono::steady_clock;

    /// Takes the socket over.
    explicit Caller(QTcpSocket *socket);

    /// Moves what has arrived into the held bytes.
    void receive();
    QByteArray take();
    void send(const QByteArray &bytes);

    const QString &address() const { return m_address; }
    /// A sound frame has come, so this is a board with our probe.
    bool isProbe() const { return m_probe; }
    bool hasBytes() const { return !m_held.isEmpty(); }
    /// It has hung up, and all that it sent is held or taken.
    bool isOver() const;

    /// In the queue for the turn.
    bool goesBefore(const Caller &other) const;

    Clock::duration lasted() const { return Clock::now() - m_connectedAt; }
    Clock::duration quietFor() const { return Clock::now() - m_heardAt; }
    /// Of the oldest held byte.
    Clock::duration waitedFor() const { return hasBytes() ? Clock::now() - m_heldSince : Clock::duration{}; }

private:
    /// A caller is often dropped from within one of its socket's signals.
    std::unique_ptr<QTcpSocket, QScopedPointerDeleteLater> m_socket;
    QString m_address;
    QByteArray m_held;
    FrameDecoder m_decoder;
    bool m_probe = false;
    Clock::time_point m_connectedAt = Clock::now();
    Clock::time_point m_heardAt = m_connectedAt;
    Clock::time_point m_heldSince;
};

} // namespace cyclesight
