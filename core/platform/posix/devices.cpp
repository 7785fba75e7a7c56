#include "platform/devices.h"

#include "platform/paths.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QTcpSocket>

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cyclesight {

PortLock::PortLock(const QString &device)
    : m_descriptor(::open(QFile::encodeName(device).constData(), O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)),
      m_heldByAnother(m_descriptor >= 0 && ::flock(m_descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
{
}

PortLock::~PortLock()
{
    if (m_descriptor >= 0) {
        ::close(m_descriptor);
    }
}

bool namesPort(const QString &name)
{
    std::error_code ignored;
    const auto status = std::filesystem::status(toPath(name), ignored);
    if (std::filesystem::exists(status)) {
        return std::filesystem::is_character_file(status);
    }
    static const QRegularExpression portName(R"(^(/dev/(?!shm/).+|tty[A-Za-z]*\d+|(\\\\\.\\)?(?i:COM)\d+)$)");
    return portName.match(name).hasMatch() || portName.match(QFile::symLinkTarget(name)).hasMatch();
}

QString resolvePort(const QString &name)
{
    const QFileInfo typed(name);
    if (typed.exists()) {
        return typed.canonicalFilePath();
    }
    return name.startsWith("tty") && !name.contains('/') ? "/dev/" + name : name;
}

QString examplePort()
{
    return "/dev/ttyACM0";
}

QString missingPortAdvice()
{
    return QObject::tr("Plug the board in, or pick a port that \"cyclesight ports\" lists.");
}

QString busyPortAdvice()
{
    return QObject::tr("Close the program that holds it: a terminal, an IDE's serial monitor, another "
                       "Cyclesight or ModemManager.");
}

QString portPermissionAdvice()
{
    return QObject::tr("Join the group that owns it, on Debian with \"sudo adduser $USER dialout\", and "
                       "log in again.");
}

bool controlsLoginSession(const QString &device)
{
    struct stat status = {};
    if (!device.startsWith("/dev/pts/") || ::stat(QFile::encodeName(device).constData(), &status) != 0) {
        return false;
    }
    const QStringList processes = QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::Unsorted);
    return std::any_of(processes.begin(), processes.end(), [&](const QString &process) {
        QFile file("/proc/" + process + "/stat");
        const QByteArray line = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        // After the name in brackets come state, parent, group, session and terminal.
        const QByteArrayList fields = line.mid(line.lastIndexOf(')') + 2).split(' ');
        return fields.value(4).toULongLong() == status.st_rdev;
    });
}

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
