#pragma once

#include <QString>

#include <exception>

namespace cyclesight {

/// What to tell the user about an exception: its own message, or a sentence if the system has run out of memory.
QString errorText(const std::exception &error);

} // namespace cyclesight
