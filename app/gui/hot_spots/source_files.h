#pragma once

#include <QStringList>

/// Finds the firmware's source files on this machine, and opens them in the user's editor.
namespace cyclesight {

struct SourceFile {
    QString path; ///< Empty if it was not found.
    QString text;
};

/// `builtAt` is the path in the ELF file. If nothing is there, the longest end of it that exists under one of the
/// folders is taken. Only a regular file of up to 4 MiB counts. It waits for the disk.
SourceFile readSourceFile(const QString &builtAt, const QStringList &folders);

/// Those that the user has chosen, the latest first.
QStringList sourceFolders();
void addSourceFolder(const QString &folder);

/// The user's own, or else that of the first well-known editor that is installed, or else empty. `%f` stands for the
/// file and `%l` for the line.
QString editorCommand();
void setEditorCommand(const QString &command);
/// False if the editor could not be started. No shell reads the command.
bool openInEditor(const QString &command, const QString &file, int line);

} // namespace cyclesight
