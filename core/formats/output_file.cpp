#include "formats/output_file.h"

#include "model/input_error.h"

#include <QFileInfo>
#include <QSaveFile>

namespace cyclesight {

void writeOutputFile(const std::filesystem::path &file, std::string_view content)
{
    writeOutputFile(file, [content](const OutputPiece &write) { write(content); });
}

void writeOutputFile(const std::filesystem::path &file, const std::function<void(const OutputPiece &)> &produce)
{
    QSaveFile output(QFileInfo(file).filePath());
    const auto check = [&output](bool done) {
        if (!done) {
            throw InputError(
                QObject::tr("Cannot write %1: %2.").arg(output.fileName(), output.errorString()).toStdString());
        }
    };
    check(output.open(QIODevice::WriteOnly));
    produce([&](std::string_view piece) { check(output.write(piece.data(), std::ssize(piece)) == std::ssize(piece)); });
    check(output.flush() && output.commit());
}

} // namespace cyclesight
