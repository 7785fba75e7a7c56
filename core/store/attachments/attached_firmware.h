#pragma once

#include "model/footprint.h"
#include "store/read/session.h"

namespace cyclesight {

/// Keeps the sizes of the firmware that ran in the session's file, live or saved, in place of any earlier ones.
/// Throws InputError if the file cannot be written.
void attachFirmware(const Session &session, const Footprint &footprint);

std::optional<Footprint> attachedFirmware(const Session &session);

} // namespace cyclesight
