#pragma once

#include "decoders/trace/trace_events.h"

#include <QByteArray>

#include <functional>

namespace cyclesight::trace {

/// Gives a file's UTF-8 text in pieces, and then an empty one.
using TextPieces = std::function<QByteArray()>;

/// Streams through the JSON. A file that is cut off gives its whole events. Throws InputError, with the line, for
/// anything else that is not JSON.
Events parseEvents(const TextPieces &pieces);

} // namespace cyclesight::trace
