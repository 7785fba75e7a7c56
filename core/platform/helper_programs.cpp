#include "platform/helper_programs.h"

#include <QCoreApplication>
#include <QDir>

namespace cyclesight {

QString helperProgram(const QString &name)
{
    const QDir folder(QCoreApplication::applicationDirPath());
    const QString file = name + CYCLESIGHT_PROGRAM_SUFFIX;
    return QDir::cleanPath(folder.filePath(folder.exists(file) ? file : "../libexec/cyclesight/" + file));
}

} // namespace cyclesight
