#pragma once

#include "decoders/trace/trace_events.h"
#include "model/records.h"

namespace cyclesight::trace {

/// Where a thread's spans lie in the session. A key is a place in Events::names.
struct Context {
    record::Key key = record::mainContext;
    std::uint8_t core = 0;
};

/// Adds a name for each thread that has spans, and sets async names apart from those that a thread uses. Returns a
/// context for each thread, and a last one for the async spans.
std::vector<Context> nameContexts(Events &events);

} // namespace cyclesight::trace
