#include "support/pseudo_terminal.h"

#include <QFile>

#include <fcntl.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

namespace cyclesight::test {

PseudoTerminal::PseudoTerminal()
{
    plug();
}

PseudoTerminal::~PseudoTerminal()
{
    unplug();
}

QString PseudoTerminal::device() const
{
    return QFile::symLinkTarget(path());
}

void PseudoTerminal::write(const QByteArray &bytes)
{
    for (qsizetype written = 0; written < bytes.size();) {
        pollfd room{.fd = m_board, .events = POLLOUT};
        if (m_board < 0 || ::poll(&room, 1, 30'000) == 0) {
            throw std::runtime_error("The host does not read the pseudo-terminal.");
        }
        written += std::max<ssize_t>(0, ::write(m_board, bytes.constData() + written, bytes.size() - written));
    }
}

qsizetype PseudoTerminal::offer(const QByteArray &bytes)
{
    pollfd room{.fd = m_board, .events = POLLOUT};
    ::poll(&room, 1, 10);
    return std::max<ssize_t>(0, ::write(m_board, bytes.constData(), bytes.size()));
}

QByteArray PseudoTerminal::read()
{
    QByteArray bytes(4096, '\0');
    bytes.resize(std::max<ssize_t>(0, ::read(m_board, bytes.data(), bytes.size())));
    return bytes;
}

unsigned PseudoTerminal::speed() const
{
    termios mode{};
    ::tcgetattr(m_host, &mode);
    return ::cfgetispeed(&mode);
}

void PseudoTerminal::unplug()
{
    if (m_board >= 0) {
        QFile::remove(path());
        ::close(std::exchange(m_host, -1));
        ::close(std::exchange(m_board, -1));
    }
}

void PseudoTerminal::plug()
{
    m_board = ::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (m_board < 0 || ::grantpt(m_board) != 0 || ::unlockpt(m_board) != 0) {
        throw std::runtime_error("There is no pseudo-terminal to be had.");
    }
    const char *name = ::ptsname(m_board);
    m_host = ::open(name, O_RDWR | O_NOCTTY | O_CLOEXEC);
    termios mode{};
    ::tcgetattr(m_host, &mode);
    ::cfmakeraw(&mode);
    ::tcsetattr(m_host, TCSANOW, &mode);
    QFile::link(name, path());
}

} // namespace cyclesight::test
