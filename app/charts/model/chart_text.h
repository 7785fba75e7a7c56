#pragma once

// SHIM
#include "charts/painting/labels.h"

namespace cyclesight {
inline constexpr double swatchRoom = swatchWidth;
} // namespace cyclesight
