#include "platform/last_words.h"

#include <QTcpSocket>

#include <csignal>
#include <mutex>
#include <unistd.h>

namespace cyclesight {
namespace {

/// Ctrl-Z is ignored from the first request to the last release.
void holdSuspension(bool hold)
{
    static std::mutex mutex;
    static int holders = 0;
    static void (*previous)(int) = SIG_DFL;
    const std::lock_guard lock(mutex);
    if (hold && holders++ == 0) {
        previous = std::signal(SIGTSTP, SIG_IGN);
    } else if (!hold && --holders == 0) {
        std::signal(SIGTSTP, previous);
    }
}

} // namespace

LastWords::LastWords(const QTcpSocket &socket, const QByteArray &words)
{
    holdSuspension(true);
    m_process.setChildProcessModifier([descriptor = static_cast<int>(socket.socketDescriptor())] {
        // A session of its own keeps it from the signals that go to this program's group.
        ::setsid();
        std::signal(SIGTERM, SIG_IGN);
        ::dup2(descriptor, STDOUT_FILENO);
    });
    // `read` fails when the pipe closes without a line, however this program ends.
    m_process.start("/bin/sh", {"-c", R"(read line || for turn in 1 2; do printf %s "$0"; sleep 0.3; done)",
                                QString::fromLatin1(words)});
    m_process.waitForStarted();
}

LastWords::~LastWords()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished(5000);
    holdSuspension(false);
}

void LastWords::withdraw()
{
    if (m_process.state() == QProcess::Running) {
        m_process.write("\n");
    }
}

} // namespace cyclesight
