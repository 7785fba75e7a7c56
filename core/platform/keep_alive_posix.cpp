#include "platform/keep_alive.h"

#include <QTcpSocket>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

namespace cyclesight {

void keepAlive(QTcpSocket &socket)
{
    socket.setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    const auto set = [&socket](int option, int value) {
        ::setsockopt(static_cast<int>(socket.socketDescriptor()), IPPROTO_TCP, option, &value, sizeof value);
    };
#ifdef Q_OS_MACOS
    set(TCP_KEEPALIVE, 2);
#else
    set(TCP_KEEPIDLE, 2);
#endif
    set(TCP_KEEPINTVL, 2);
    set(TCP_KEEPCNT, 4);
}

} // namespace cyclesight
