#pragma once

#include "decoders/trace/trace_parser.h"
#include "store/write/session_builder.h"

namespace cyclesight {

/// Reads a Chrome trace into the builder. Throws InputError with a cause that continues "FILE cannot be read: ".
void importTrace(const trace::TextPieces &pieces, SessionBuilder &builder);

} // namespace cyclesight
