#include "sources/network/caller.h"

#include "platform/keep_alive.h"
#include "sources/network/endpoint.h"

namespace cyclesight {
namespace {

constexpr qint64 maxHeldBytes = 256 << 10;
constexpr qint64 socketBufferBytes = 64 << 10;

} // namespace

Caller::Caller(QTcpSocket *socket)
    : m_socket(socket), m_address(Endpoint{socket->peerAddress().toString(), socket->peerPort()}.text())
{
    socket->setReadBufferSize(socketBufferBytes);
    keepAlive(*socket);
}

void Caller::receive()
{
    const qint64 count = std::min(m_socket->bytesAvailable(), maxHeldBytes - m_held.size());
    if (count <= 0) {
        return;
    }
    const QByteArray bytes = m_socket->read(count);
    m_heardAt = Clock::now();
    m_heldSince = hasBytes() ? m_heldSince : m_heardAt;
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

QByteArray Caller::take()
{
    QByteArray bytes = std::exchange(m_held, {});
    // What found no room before is not announced again.
    receive();
    return bytes + std::exchange(m_held, {});
}

void Caller::send(const QByteArray &bytes)
{
    if (m_socket->state() == QTcpSocket::ConnectedState) {
        m_socket->write(bytes);
    }
}

bool Caller::goesBefore(const Caller &other) const
{
    if (m_probe != other.m_probe) {
        return m_probe;
    }
    const bool messages = isOver() && other.isOver();
    return m_probe || messages ? m_connectedAt < other.m_connectedAt : m_heldSince < other.m_heldSince;
}

bool Caller::isOver() const
{
    return m_socket->state() != QTcpSocket::ConnectedState && m_socket->bytesAvailable() == 0;
}

} // namespace cyclesight
