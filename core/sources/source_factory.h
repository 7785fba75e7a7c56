#pragma once

#include "sources/common/source.h"

/// From the name that a user gives to a running source. This is the only file that knows every kind of source.
namespace cyclesight {

/// Whether a command-line word or a typed path is a SOURCE, as opposed to a FILE.
bool namesSource(const QString &text);

/// Takes anything but "demo", "-" and a URL as a serial port, with the settings remembered for its board.
SourceSpec parseSource(const QString &text);

std::unique_ptr<Source> startSource(const SourceSpec &spec, Inbox &inbox);

} // namespace cyclesight
