#pragma once

#include "store/read/session.h"

namespace cyclesight::test {

/// Asks of the session what `stats` and the first pages do. Names a figure that no input can justify, or is empty.
std::string impossibleFigure(const Session &session);

} // namespace cyclesight::test
