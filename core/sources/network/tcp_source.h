#pragma once

#include "sources/source.h"

namespace cyclesight {

/// Dials tcp://HOST:PORT, and dials again for as long as there is no connection. It sends nothing unasked.
std::unique_ptr<Source> startTcpSource(const SourceSpec &spec, Inbox &inbox);

} // namespace cyclesight
