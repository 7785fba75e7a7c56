#pragma once

#include <QByteArray>
#include <QProcess>

class QTcpSocket;

namespace cyclesight {

/// Sends bytes on a connection even if this program is killed or crashes, by way of a small process that shares the
/// connection and waits. It sends them twice, a moment apart. Ctrl-Z is ignored meanwhile, because it would only delay
/// them. Destroy it before closing the socket.
class LastWords {
public:
    LastWords(const QTcpSocket &socket, const QByteArray &words);
    /// Sends them now, unless they were withdrawn.
    ~LastWords();
    LastWords(const LastWords &) = delete;
    LastWords &operator=(const LastWords &) = delete;

    void withdraw();

private:
    QProcess m_process;
};

} // namespace cyclesight
