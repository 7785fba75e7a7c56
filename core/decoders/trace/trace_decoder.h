#pragma once

#include "decoders/decoder.h"

namespace cyclesight {

/// Chrome's JSON trace events, also as a terminal program has logged them. Events may come in any order, so records
/// are sent only at the end of the input, and a live input is never taken for a trace.
InputFormat traceFormat();

} // namespace cyclesight
