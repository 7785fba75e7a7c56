#pragma once

#include "sources/common/source.h"

namespace cyclesight {

/// Tells how long clients have waited. It is read on the source's thread.
using ListenClock = std::function<std::chrono::steady_clock::time_point()>;

/// Accepts connections on listen://ADDRESS:PORT, and passes on the bytes of one at a time. The link is Open while a
/// connection is being read, and Listening in between. Only the end of a probe's lasting stream makes it Missing.
std::unique_ptr<Source> startListenSource(const SourceSpec &spec, Inbox &inbox,
                                          const ListenClock &clock = std::chrono::steady_clock::now);

} // namespace cyclesight
