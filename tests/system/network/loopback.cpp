#include "loopback.h"

#include <QNetworkProxy>
#include <QTest>

#include <stdexcept>

namespace cyclesight::test {

bool comesTrue(const std::function<bool()> &condition)
{
    return QTest::qWaitFor(condition, 60'000);
}

std::unique_ptr<QTcpSocket> dial(std::uint16_t port)
{
    auto socket = std::make_unique<QTcpSocket>();
    socket->setProxy(QNetworkProxy::NoProxy);
    socket->connectToHost(QHostAddress::LocalHost, port);
    if (!socket->waitForConnected(60'000)) {
        throw std::runtime_error(socket->errorString().toStdString());
    }
    return socket;
}

void say(QTcpSocket &socket, const QByteArray &bytes)
{
    socket.write(bytes);
    while (socket.bytesToWrite() > 0) {
        if (!socket.waitForBytesWritten(60'000)) {
            throw std::runtime_error(socket.errorString().toStdString());
        }
    }
}

MockServer::MockServer(std::uint16_t port) : m_port(port)
{
    m_server.setProxy(QNetworkProxy::NoProxy);
    m_placeholder.setProxy(QNetworkProxy::NoProxy);
    comeBack();
}

QTcpSocket &MockServer::accept()
{
    if (!comesTrue([this] { return m_server.hasPendingConnections(); })) {
        throw std::runtime_error("Nobody connected");
    }
    return *m_server.nextPendingConnection();
}

void MockServer::goAway()
{
    m_server.close();
    if (!m_placeholder.bind(QHostAddress::LocalHost, m_port, QAbstractSocket::ShareAddress)) {
        throw std::runtime_error(m_placeholder.errorString().toStdString());
    }
    for (QTcpSocket *socket : m_server.findChildren<QTcpSocket *>()) {
        socket->close();
    }
}

void MockServer::comeBack()
{
    m_placeholder.abort();
    if (!m_server.listen(QHostAddress::LocalHost, m_port)) {
        throw std::runtime_error(m_server.errorString().toStdString());
    }
    m_port = m_server.serverPort();
}

} // namespace cyclesight::test
