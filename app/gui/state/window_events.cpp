#include "gui/state/window_events.h"

// The class has only signals, so all of its code is generated.
#include "moc_window_events.cpp"
