#include "platform/input_stream.h"

#include "model/input_error.h"
#include "platform/files.h"
#include "platform/paths.h"

#include <QObject>

namespace cyclesight {

void InputStream::fail(std::error_code error) const
{
    const QString reason = QString::fromStdString(systemErrorText(error));
    throw InputError(QObject::tr("Cannot read %1: %2.").arg(describeInput(m_file), reason).toStdString());
}

QString describeInput(const std::filesystem::path &file)
{
    return file == "-" ? QObject::tr("standard input") : fromPath(file);
}

} // namespace cyclesight
