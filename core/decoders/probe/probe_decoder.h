#pragma once

#include "decoders/decoder.h"

namespace cyclesight {

/// The stream of Cyclesight's own probe: frames, with console text between them. It accepts every input, because the
/// host may attach at any byte and the first frame may come much later.
InputFormat probeFormat();

} // namespace cyclesight
