#include "platform/terminal_posix.h"

#include <QDir>
#include <QFile>

#include <sys/stat.h>

namespace cyclesight {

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

} // namespace cyclesight
