// The class has only signals. This file makes CMake run moc on its header.
#include "gui/state/window_events.h"
