#pragma once

#include "sources/common/source.h"

namespace cyclesight {

/// The program cyclesight-demo beside this one, unless the variable CYCLESIGHT_DEMO names another.
QString demoProgram();

/// Runs it, with its standard streams as the wire.
std::unique_ptr<Source> startDemoSource(Inbox &inbox);

} // namespace cyclesight
