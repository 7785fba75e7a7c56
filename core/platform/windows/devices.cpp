#include "platform/devices.h"

#include <QRegularExpression>
#include <QTcpSocket>

#include <winsock2.h>

#include <mstcpip.h>

namespace cyclesight {

// Windows gives a port to one program at a time.
PortLock::PortLock(const QString & /*device*/) {}

PortLock::~PortLock() = default;

// The name alone decides. Asking the file system about "COM3" can open the port, which resets some boards.
bool namesPort(const QString &name)
{
    static const QRegularExpression portName(R"(^((?i:COM)\d+:?|[\\/]{2}\.[\\/][^\\/]+)$)");
    return portName.match(name).hasMatch();
}

// Qt finds a port above COM9 only under its name in capitals.
QString resolvePort(const QString &name)
{
    static const QRegularExpression numbered(R"(^(?:[\\/]{2}\.[\\/])?((?i:COM)\d+):?$)");
    const QRegularExpressionMatch match = numbered.match(name);
    return match.hasMatch() ? match.captured(1).toUpper() : QString(name).replace('/', '\\');
}

QString examplePort()
{
    return "COM3";
}

QString missingPortAdvice()
{
    return QObject::tr("Plug the board in, or pick a port that \"cyclesight ports\" lists. If Device Manager does not "
                       "show the board under Ports, install its USB driver.");
}

QString busyPortAdvice()
{
    return QObject::tr("Windows gives a port to one program at a time. Close the one that holds it: a terminal such as "
                       "PuTTY, an IDE's serial monitor or another Cyclesight.");
}

QString portPermissionAdvice()
{
    return busyPortAdvice();
}

bool controlsLoginSession(const QString & /*device*/)
{
    return false;
}

void keepAlive(QTcpSocket &socket)
{
    // Windows gives up after ten probes.
    tcp_keepalive settings{.onoff = 1, .keepalivetime = 2000, .keepaliveinterval = 800};
    DWORD returned = 0;
    WSAIoctl(static_cast<SOCKET>(socket.socketDescriptor()), SIO_KEEPALIVE_VALS, &settings, sizeof settings, nullptr, 0,
             &returned, nullptr, nullptr);
}

} // namespace cyclesight
