#pragma once

#include "model/footprint.h"

#include <QString>

namespace cyclesight {

/// Gives what a stripped or partly damaged file still tells, with notes. Throws InputError if not even the sections can
/// be read, or if the file is no ELF.
Footprint readFootprint(const QString &file);

} // namespace cyclesight
