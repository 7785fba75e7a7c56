#pragma once

#include "decoders/decoder.h"

namespace cyclesight {

/// The events of SEGGER's SystemView: a recording, ESP-IDF's file of several cores, a dump of the board's buffer, or
/// the live stream.
InputFormat systemViewFormat();

} // namespace cyclesight
