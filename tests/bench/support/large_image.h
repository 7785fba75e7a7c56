#pragma once

#include <QTemporaryDir>

namespace cyclesight::bench {

/// Builds a Cortex-M4 image of 2 MB with debug information: 50 files of 200 functions, each with a table of its own.
QString buildLargeImage(const QTemporaryDir &folder);

} // namespace cyclesight::bench
