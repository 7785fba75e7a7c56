#include "formats/output_file.h"

#include "model/input_error.h"

#include <QFileInfo>
#include <QSaveFile>

namespace cyclesight {

void writeOutputFile(const std::filesystem::path &file, std::string_view content)
{
    QSaveFile output(QFileInfo(file).filePath());
    const auto size = static_cast<qint64>(content.size());
    if (!output.open(QIODevice::WriteOnly) || output.write(content.data(), size) != size || !output.flush() ||
        !output.commit()) {
        throw InputError(
            QObject::tr("Cannot write %1: %2.").arg(output.fileName(), output.errorString()).toStdString());
    }
}

} // namespace cyclesight
