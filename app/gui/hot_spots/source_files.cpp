#include "gui/hot_spots/source_files.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace cyclesight {

SourceFile readSourceFile(const QString &builtAt, const QStringList &folders)
{
    constexpr qint64 maxBytes = 4 << 20;
    QStringList candidates{builtAt};
    // The demo is built as if it lay there. Its sources are in the package, or in the checkout around build/bin.
    if (const QString demoRoot = "/cyclesight/"; builtAt.startsWith(demoRoot + "firmware_probe/")) {
        for (const char *root : {"/../share/cyclesight/", "/../../"}) {
            candidates.append(
                QDir::cleanPath(QCoreApplication::applicationDirPath() + root + builtAt.mid(demoRoot.size())));
        }
    }
    for (QStringList parts = QDir::cleanPath(builtAt).split(u'/', Qt::SkipEmptyParts); !parts.isEmpty();
         parts.removeFirst()) {
        for (const QString &folder : folders) {
            candidates.append(folder + '/' + parts.join(u'/'));
        }
    }
    for (const QString &candidate : candidates) {
        const QFileInfo info(candidate);
        if (QFile file(candidate); info.isFile() && info.size() <= maxBytes && file.open(QIODevice::ReadOnly)) {
            // The view would take these for line ends, and the compiler did not.
            QString text = QString::fromUtf8(file.read(maxBytes)).remove(u'\r');
            return {info.absoluteFilePath(),
                    text.replace(QChar::ParagraphSeparator, u' ').replace(QChar::LineSeparator, u' ')};
        }
    }
    return {};
}

QStringList sourceFolders()
{
    return QSettings().value("source/folders").toStringList();
}

void addSourceFolder(const QString &folder)
{
    constexpr qsizetype maxFolders = 8;
    QStringList folders = QStringList{folder} + sourceFolders();
    folders.removeDuplicates();
    QSettings().setValue("source/folders", folders.mid(0, maxFolders));
}

void setEditorCommand(const QString &command)
{
    QSettings().setValue("source/editor", command);
}

QString editorCommand()
{
    if (QString own = QSettings().value("source/editor").toString(); !own.isEmpty()) {
        return own;
    }
    for (QString command : {"code -g %f:%l", "codium -g %f:%l", "clion --line %l %f", "qtcreator -client %f:%l",
                            "subl %f:%l", "kate -l %l %f", "gedit +%l %f", "gvim +%l %f", "emacs +%l %f"}) {
        if (!QStandardPaths::findExecutable(command.section(u' ', 0, 0)).isEmpty()) {
            return command;
        }
    }
    return {};
}

bool openInEditor(const QString &command, const QString &file, int line)
{
    QStringList words = QProcess::splitCommand(command.contains("%f") ? command : command + " %f");
    // On Windows this adds the ending. VS Code's command is a batch file, which would run what follows an "&".
    const QString program = QStandardPaths::findExecutable(words.takeFirst());
    static const QRegularExpression batchFile(R"((?i)\.(bat|cmd)$)");
    static const QRegularExpression meaningful(R"([&|<>^%!"])");
    if (program.isEmpty() || (program.contains(batchFile) && file.contains(meaningful))) {
        return false;
    }
    // The file goes in last, because its name may hold a "%l".
    words.replaceInStrings("%l", QString::number(line)).replaceInStrings("%f", QDir::toNativeSeparators(file));
    return QProcess::startDetached(program, words);
}

} // namespace cyclesight
