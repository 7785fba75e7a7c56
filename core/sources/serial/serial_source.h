#pragma once

#include "sources/common/source.h"
#include "sources/serial/ports.h"

#include <functional>

namespace cyclesight {

/// Keeps a serial port open for as long as it lives: when the port goes away it waits, idle, for the board to return.
std::unique_ptr<Source> startSerialSource(const SourceSpec &spec, Inbox &inbox,
                                          const std::function<Ports()> &list = listPorts);

} // namespace cyclesight
