#pragma once

#include <QString>

namespace cyclesight {

/// Whether the device is the controlling terminal of some process, as that of a terminal window is. Only Linux tells.
bool controlsLoginSession(const QString &device);

} // namespace cyclesight
