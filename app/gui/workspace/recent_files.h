#pragma once

#include <QStringList>

/// The files last opened or saved, kept in the application's settings.
namespace cyclesight {

/// Newest first.
QStringList recentFiles();
/// Without the files that no longer exist. It asks the disk, so it is not for the GUI thread.
QStringList existingFiles(QStringList files);
void addRecentFile(const QString &file);

} // namespace cyclesight
