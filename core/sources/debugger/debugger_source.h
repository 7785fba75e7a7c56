#pragma once

#include "sources/common/source.h"

namespace cyclesight {

/// Takes samples through openocd://HOST[:PORT] or gdb://HOST:PORT, and tries again for as long as there is no
/// connection. The samples have the host's time.
std::unique_ptr<Source> startDebuggerSource(const SourceSpec &spec, Inbox &inbox);

} // namespace cyclesight
