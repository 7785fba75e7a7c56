#pragma once

#include "gui/state/page.h"

namespace cyclesight {

/// In the order of their tabs. The caller owns them.
std::vector<Page *> makePages(ViewState &state);

} // namespace cyclesight
