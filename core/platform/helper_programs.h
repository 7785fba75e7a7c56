#pragma once

#include <QString>

namespace cyclesight {

/// Where a program that comes with this one lies, or should lie: beside it in a build, and in libexec once installed.
QString helperProgram(const QString &name);

} // namespace cyclesight
