#pragma once

#include "decoders/decoder.h"

namespace cyclesight {

/// The histograms in a gmon.out file, as gprof reads it and OpenOCD's `profile` writes it, with 32-bit addresses.
InputFormat gmonFormat();

} // namespace cyclesight
