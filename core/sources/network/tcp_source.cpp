#include "sources/network/tcp_source.h"

#include "platform/devices.h"
#include "sources/network/endpoint.h"

#include <QNetworkProxy>
#include <QTcpSocket>
#include <QTimer>

namespace cyclesight {
namespace {

class TcpDevice : public Device {
public:
    TcpDevice(const SourceSpec &spec, Inbox &inbox)
        : Device(inbox), m_peer(endpointOf(spec).value_or(Endpoint{})), m_startsSystemView(spec.isSystemView())
    {
        if (const std::optional<QString> fault = addressError(spec)) {
            report({Link::State::Failed, spec.name, *fault});
            return;
        }
        m_retry.setSingleShot(true);
        m_retry.setInterval(std::chrono::milliseconds(500));
        m_timeout.setSingleShot(true);
        m_timeout.setInterval(std::chrono::seconds(5));
        m_socket.setProxy(QNetworkProxy::NoProxy);
        connect(&m_retry, &QTimer::timeout, this, &TcpDevice::connectToPeer);
        connect(&m_timeout, &QTimer::timeout, this, [this] { retryLater(QObject::tr("No answer")); });
        connect(&m_socket, &QTcpSocket::connected, this, &TcpDevice::noteConnected);
        connect(&m_socket, &QTcpSocket::readyRead, this, [this] { deliver(m_socket.readAll()); });
        // Queued, because the socket must not be aborted from within its own error handling.
        connect(
            &m_socket, &QTcpSocket::errorOccurred, this, [this] { retryLater(m_socket.errorString()); },
            Qt::QueuedConnection);
        connectToPeer();
    }

    ~TcpDevice() override
    {
        m_socket.disconnect(this);
        if (m_socket.state() == QTcpSocket::ConnectedState && m_socket.waitForReadyRead(1)) {
            deliver(m_socket.readAll());
        }
    }

    void send(const QByteArray &bytes) override
    {
        if (m_socket.state() == QTcpSocket::ConnectedState) {
            m_socket.write(bytes);
        }
    }

private:
    void connectToPeer()
    {
        m_timeout.start();
        m_socket.connectToHost(m_peer.host, m_peer.port);
    }

    void noteConnected()
    {
        if (isConnectedToItself(m_socket)) {
            retryLater(QObject::tr("Connection refused"));
            return;
        }
        m_timeout.stop();
        keepAlive(m_socket);
        if (m_startsSystemView) {
            // Stop, then start: a board that is already recording would not send its names and its clock again.
            m_socket.write("\x02\x01");
        }
        report({Link::State::Open, m_peer.text()});
    }

    void retryLater(const QString &reason)
    {
        m_timeout.stop();
        report({Link::State::Missing, m_peer.text(), reason});
        m_socket.abort();
        m_retry.start();
    }

    Endpoint m_peer;
    bool m_startsSystemView;
    QTimer m_retry;
    QTimer m_timeout;
    QTcpSocket m_socket;
};

} // namespace

std::unique_ptr<Source> startTcpSource(const SourceSpec &spec, Inbox &inbox)
{
    return startDevice([spec, &inbox] { return std::make_unique<TcpDevice>(spec, inbox); });
}

} // namespace cyclesight
