#pragma once

#include "decoders/decoder.h"
#include "decoders/trace/trace_events.h"

namespace cyclesight::trace {

/// Sends arranged events as records with a 1 GHz clock, each span at its end. There must be at least one event. Throws
/// InputError past a limit.
void convertEvents(Events events, const RecordSink &sink);

} // namespace cyclesight::trace
