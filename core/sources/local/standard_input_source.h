#pragma once

#include "sources/common/source.h"

namespace cyclesight {

/// Reads standard input to its end. Nothing goes back.
std::unique_ptr<Source> startStandardInputSource(Inbox &inbox);

} // namespace cyclesight
