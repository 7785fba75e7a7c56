#pragma once

#include "decoders/probe/framing.h"

/// Tells console text from the remains of frames and from noise. Text may be in any encoding that extends ASCII.
namespace cyclesight::wire {

/// How many leading bytes are text for certain. With `whole`, no more bytes of this stretch will follow.
std::size_t leadingText(Bytes bytes, bool whole);

/// The first line of plain words within other bytes, as a printf leaves in a frame or after noise; empty if none.
Bytes embeddedLine(Bytes bytes);

} // namespace cyclesight::wire
