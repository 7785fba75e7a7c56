#pragma once

#include <QTcpServer>
#include <QTcpSocket>

#include <functional>
#include <memory>

/// Real TCP on 127.0.0.1. A step that cannot be done throws, which fails the test.
namespace cyclesight::test {

/// Runs the event loop until the condition holds, for up to a minute.
bool comesTrue(const std::function<bool()> &condition);

std::unique_ptr<QTcpSocket> dial(std::uint16_t port);
/// Returns once the system has taken all of it.
void say(QTcpSocket &socket, const QByteArray &bytes);

/// Stands in for a board, a serial server or a debugger. The port stays its own for as long as it lives.
class MockServer {
public:
    explicit MockServer(std::uint16_t port = 0);

    std::uint16_t port() const { return m_port; }
    QString url() const { return QString("tcp://127.0.0.1:%1").arg(m_port); }
    /// Waits for the next connection.
    QTcpSocket &accept();
    /// Closes its connections, and refuses new ones until `comeBack`.
    void goAway();
    void comeBack();

private:
    std::uint16_t m_port = 0;
    QTcpServer m_server;
    QTcpSocket m_placeholder;
};

/// Three lines like those with which J-Link's RTT port greets a client.
inline constexpr const char *debuggerBanner = "SEGGER J-Link V7.94 - Real time terminal output\r\n"
                                              "J-Link V11.0, SN=123456789\r\n"
                                              "Process: JLinkExe\r\n";

} // namespace cyclesight::test
