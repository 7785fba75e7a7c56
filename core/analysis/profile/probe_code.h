#pragma once

#include "analysis/profile/profile.h"

#include <string_view>

namespace cyclesight {

class FirmwareImage;

/// Recognises the probe's own functions in an image. A loop that polls while it waits spends most of its time in them,
/// and they would hide the firmware's hot code.
class ProbeCode {
public:
    explicit ProbeCode(const FirmwareImage *image);

    /// `Polling` or `Probe` for a function of the probe, and otherwise `Named`. The path may be unknown.
    ProfileFunction::Kind kindOf(std::string_view function, std::string_view path) const;

private:
    bool m_linked = false;
};

} // namespace cyclesight
