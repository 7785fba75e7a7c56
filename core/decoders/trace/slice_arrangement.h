#pragma once

#include "decoders/trace/trace_events.h"

namespace cyclesight::trace {

/// Turns begin and end marks into slices, and gives every slice its depth, net and self time. Afterwards each thread's
/// slices, and the async ones, are in the order of their starts.
void arrangeSlices(Events &events);

} // namespace cyclesight::trace
