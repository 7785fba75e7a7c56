#pragma once

#include "sources/common/source_spec.h"

/// Serial settings per board, kept in the application's QSettings. A board is known by its USB serial number, or else
/// by the port's name.
namespace cyclesight {

/// The defaults for a board that was never seen.
SerialSettings rememberedSettings(const QString &port);
void rememberSettings(const QString &port, const SerialSettings &settings);

} // namespace cyclesight
