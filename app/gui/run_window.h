#pragma once

#include "gui/window/window_options.h"

namespace cyclesight {

/// Makes the QApplication, shows the window, and returns the exit status when it closes.
int runWindow(int &argc, char **argv, const WindowOptions &options);

} // namespace cyclesight
