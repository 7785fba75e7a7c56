#pragma once

#include "decoders/decoder.h"

namespace cyclesight {

/// The trace pin of a Cortex-M. It has no signature, so this takes an input only if the user says that it is SWO.
InputFormat swoFormat();

} // namespace cyclesight
