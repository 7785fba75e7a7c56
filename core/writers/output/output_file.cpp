#include "writers/output/output_file.h"

#include "model/cancellation.h"
#include "model/input_error.h"
#include "store/file/database_files.h"

#include <QFileInfo>
#include <QSaveFile>

namespace cyclesight {

void writeOutputFile(const std::filesystem::path &file, std::string_view content)
{
    writeOutputFile(file, [content](const OutputPiece &write) { write(content); });
}

void writeOutputFile(const std::filesystem::path &file, const std::function<void(const OutputPiece &)> &produce)
{
    requireReplaceable(file);
    QSaveFile output(QFileInfo(file).filePath());
    const auto refuse = [&output](const QString &cause) {
        throw InputError(QObject::tr("Cannot write %1: %2.").arg(output.fileName(), cause).toStdString());
    };
    // Qt drops the cause of a write that succeeded in part, as the one that fills a disk does.
    const auto checkWrite = [&refuse](bool done) {
        if (!done) {
            refuse(qt_error_string());
        }
    };
    if (!output.open(QIODevice::WriteOnly)) {
        refuse(output.errorString());
    }
    produce([&](std::string_view piece) {
        checkWrite(output.write(piece.data(), std::ssize(piece)) == std::ssize(piece));
    });
    checkWrite(output.flush());
    throwIfCancelled();
    requireReplaceable(file);
    if (!output.commit()) {
        refuse(output.errorString());
    }
}

} // namespace cyclesight
