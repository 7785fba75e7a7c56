#pragma once

#include "decoders/trace/trace_events.h"
#include "store/write/session_builder.h"

namespace cyclesight::trace {

/// Plays arranged events to the builder as a probe with a 1 GHz clock would have sent them: each span as it ends. There
/// must be at least one. Throws InputError past a limit.
void playEvents(Events events, SessionBuilder &builder);

} // namespace cyclesight::trace
