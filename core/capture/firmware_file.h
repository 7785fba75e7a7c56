#pragma once

#include "model/footprint.h"

#include <QString>

namespace cyclesight {

bool isElfFile(const QString &file);

/// Of an ELF file, or of the firmware attached to a session. Throws InputError.
Footprint footprintOf(const QString &file);

} // namespace cyclesight
