#include "platform/paths.h"

#include <QFile>
#include <QFileInfo>

namespace cyclesight {

std::filesystem::path toPath(const QString &name)
{
    return QFileInfo(name).filesystemFilePath().make_preferred();
}

QString fromPath(const std::filesystem::path &path)
{
    return QFile(path).fileName();
}

} // namespace cyclesight
