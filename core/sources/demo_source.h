#pragma once

#include "sources/source.h"

namespace cyclesight {

/// Runs the program cyclesight-demo from beside this one, with its standard streams as the wire.
std::unique_ptr<Source> startDemoSource(Inbox &inbox);

} // namespace cyclesight
