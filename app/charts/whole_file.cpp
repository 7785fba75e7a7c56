#include "charts/whole_file.h"

#include "model/input_error.h"

#include <QCoreApplication>
#include <QSaveFile>

namespace cyclesight {

void writeWholeFile(const QString &file, const QByteArray &bytes)
{
    QSaveFile output(file);
    if (!output.open(QIODevice::WriteOnly) || output.write(bytes) != bytes.size() || !output.commit()) {
        throw InputError(QCoreApplication::translate("cyclesight::ChartExport", "Cannot write %1: %2.")
                             .arg(file, output.errorString())
                             .toStdString());
    }
}

} // namespace cyclesight
