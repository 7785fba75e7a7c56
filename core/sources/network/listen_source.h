#pragma once

#include "sources/source.h"

namespace cyclesight {

/// Accepts connections on listen://ADDRESS:PORT, and passes on the bytes of one at a time. The link is Open while a
/// connection has the turn, and Listening in between. Only the end of a probe's lasting stream makes it Missing.
std::unique_ptr<Source> startListenSource(const SourceSpec &spec, Inbox &inbox);

} // namespace cyclesight
