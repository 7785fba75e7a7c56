#pragma once

#include "sources/common/source.h"

namespace cyclesight {

/// Connects to tcp://HOST:PORT, and tries again for as long as there is no connection. It sends nothing unasked.
/// systemview://HOST:PORT is the same, but opens each connection with the commands that start a recording.
std::unique_ptr<Source> startTcpSource(const SourceSpec &spec, Inbox &inbox);

} // namespace cyclesight
