#include "gui/workspace/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace cyclesight {

namespace {

constexpr auto recentFilesKey = "files/recent";
constexpr int maxRecentFiles = 12;

} // namespace

QStringList recentFiles()
{
    return QSettings().value(recentFilesKey).toStringList();
}

QStringList existingFiles(QStringList files)
{
    files.removeIf([](const QString &file) { return !QFileInfo(file).isFile(); });
    return files;
}

void addRecentFile(const QString &file)
{
    const QString path = QFileInfo(file).absoluteFilePath();
    QSettings settings;
    QStringList files = settings.value(recentFilesKey).toStringList();
    files.removeAll(path);
    files.prepend(path);
    settings.setValue(recentFilesKey, files.mid(0, maxRecentFiles));
}

} // namespace cyclesight
