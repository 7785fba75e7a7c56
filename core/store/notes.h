#pragma once

#include "model/messages.h"

namespace cyclesight {

/// The one note of a session that has no bearing on its figures.
inline std::string missingLogTextNote()
{
    return Messages::tr("Some log lines show as numbers. Their text needs the firmware's ELF file while recording.");
}

} // namespace cyclesight
