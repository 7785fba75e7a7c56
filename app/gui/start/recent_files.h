#pragma once

#include <QStringList>

/// The files last opened or saved, kept in the application's settings.
namespace cyclesight {

/// Newest first, without those that are gone.
QStringList recentFiles();
void addRecentFile(const QString &file);

} // namespace cyclesight
