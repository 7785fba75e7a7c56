#pragma once

#include "decoders/probe/framing.h"
#include "model/records.h"

#include <optional>

namespace cyclesight::wire {

/// Appends the Frame, with `missed` and `bytes` at 0, and then its records. Returns its sequence number; or, if the
/// body contradicts itself, nothing, with `out` as it was. The body's version must be the present one.
std::optional<std::uint32_t> readBody(Bytes body, Records &out);

} // namespace cyclesight::wire
