#include "platform/last_words.h"

#include "platform/helper_programs.h"
#include "platform/process.h"

#include <QTcpSocket>

#include <winsock2.h>

namespace cyclesight {

LastWords::LastWords(const QTcpSocket &socket, const QByteArray &words)
{
    shieldFromInterruption(m_process);
    m_process.start(helperProgram("cyclesight-last-words"), {QString::fromLatin1(words)});
    WSAPROTOCOL_INFOW shared{};
    if (m_process.waitForStarted() && WSADuplicateSocketW(static_cast<SOCKET>(socket.socketDescriptor()),
                                                          static_cast<DWORD>(m_process.processId()), &shared) == 0) {
        m_process.write(reinterpret_cast<const char *>(&shared), sizeof shared);
        m_process.waitForBytesWritten();
        // It answers once it has the connection.
        m_process.waitForReadyRead(5000);
    }
}

LastWords::~LastWords()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished(5000);
}

void LastWords::withdraw()
{
    if (m_process.state() == QProcess::Running) {
        m_process.write("\n");
    }
}

} // namespace cyclesight
