#pragma once

#include "decoders/trace/piece_stream.h"
#include "decoders/trace/trace_events.h"

namespace cyclesight::trace {

/// Streams through the JSON. A file that is cut off gives its whole events. Throws InputError, with the line, for
/// anything else that is not JSON.
Events parseEvents(const TextPieces &pieces);

} // namespace cyclesight::trace
