#pragma once

#include "capture/capture.h"
#include "cli/grammar/arguments.h"

namespace cyclesight::cli {

/// For a temporary session.
CaptureOptions captureOptionsOf(const InputArguments &input);

/// Captures until the duration is over, the source ends, or the user interrupts. It shows progress or, given a
/// `follower`, hands that each snapshot. Trouble that may pass is printed as a warning. Trouble that spoilt the capture
/// is left in the returned state's diagnosis.
CaptureState listen(const CaptureOptions &options, std::optional<double> durationSeconds,
                    const std::function<void(const Session &)> &follower = {});

/// Prints the new diagnosis, or that the one before has cleared.
void announceChange(const std::optional<Diagnosis> &before, const CaptureState &state);

/// Throws the diagnosis, if there is one, as an InputError.
void requireSuccess(const CaptureState &state);

} // namespace cyclesight::cli
