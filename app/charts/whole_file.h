#pragma once

#include <QString>

namespace cyclesight {

/// Replaces the file only once all is written, so that a full disk loses nothing. Throws InputError.
void writeWholeFile(const QString &file, const QByteArray &bytes);

} // namespace cyclesight
