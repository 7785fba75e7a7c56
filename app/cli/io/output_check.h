#pragma once

#include <QStringList>

namespace cyclesight::cli {

/// Refuses, before any long work, an OUT that cannot be written, is being recorded, or is one of the command's inputs.
void checkOutput(const QString &output, const QStringList &inputs);

/// In lower case, without the dot.
QString endingOf(const QString &file);

} // namespace cyclesight::cli
