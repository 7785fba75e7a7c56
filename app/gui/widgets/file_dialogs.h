#pragma once

#include <QWidget>

#include <functional>

/// File dialogs that return at once, so a live capture keeps drawing. They open in the folder last used.
namespace cyclesight {

using FileChosen = std::function<void(const QString &file)>;

void askForFileToOpen(QWidget *parent, const QString &title, const QString &filter, FileChosen chosen);
void askForFolderToOpen(QWidget *parent, const QString &title, FileChosen chosen);
void askForFilesToOpen(QWidget *parent, const QString &title, const QString &filter,
                       std::function<void(const QStringList &files)> chosen);

/// The ending of `suggestedName` is added to a name typed without one.
void askForFileToSave(QWidget *parent, const QString &title, const QString &filter, const QString &suggestedName,
                      FileChosen chosen);

} // namespace cyclesight
