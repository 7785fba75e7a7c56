#include "cli/io/output_check.h"

#include "cli/io/exit_status.h"
#include "model/input_error.h"
#include "platform/input_stream.h"
#include "platform/paths.h"
#include "store/read/session.h"

#include <QDir>
#include <QFileInfo>
#include <QObject>
#include <QTemporaryFile>

namespace cyclesight::cli {

void checkOutput(const QString &output, const QStringList &inputs)
{
    if (output == "-") {
        throw UsageError(QObject::tr("The output must be a file, not standard output."));
    }
    for (const QString &input : inputs) {
        if (isSameFile(toPath(input), toPath(output))) {
            throw UsageError(QObject::tr("%1 is the input itself. Choose another name for the output.").arg(output));
        }
    }
    const QFileInfo file(output);
    const QFileInfo folder(file.path());
    // Only trying tells whether a folder takes a file. Windows marks even Documents as read-only.
    QString reason;
    if (file.exists() && !file.isFile()) {
        reason = file.isDir() ? QObject::tr("it is a folder") : QObject::tr("it is not a regular file");
    } else if (!folder.isDir()) {
        reason = QObject::tr("the folder %1 does not exist").arg(folder.filePath());
    } else if (!QTemporaryFile(file.dir().filePath("XXXXXX")).open() || (file.exists() && !file.isWritable())) {
        reason = QObject::tr("you have no permission");
    }
    if (!reason.isEmpty()) {
        throw InputError(QObject::tr("Cannot write %1: %2.").arg(output, reason).toStdString());
    }
    requireReplaceable(toPath(output));
}

QString endingOf(const QString &file)
{
    return QFileInfo(file).suffix().toLower();
}

} // namespace cyclesight::cli
