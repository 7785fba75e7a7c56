#pragma once

#include "capture/diagnosis.h"
#include "store/types/status.h"

namespace cyclesight {

/// Follows a link and what comes over it, to say why no frames do. It reads no clock itself.
class LinkWatch {
public:
    using Moment = std::chrono::steady_clock::time_point;

    /// How long frames may stay away before that is trouble.
    static constexpr std::chrono::milliseconds patience{2500};

    void noteLink(const Link &link, Moment now);
    /// Both count from the session's start.
    void noteTraffic(std::uint64_t bytes, const LinkCounts &counts, Moment now);
    /// Forgets what came so far, as after a change of the baud rate.
    void restart(Moment now);

    const Link &link() const { return m_link; }
    std::optional<Diagnosis> diagnose(const SourceSpec &source, Moment now) const;
    /// For a capture that is over, however short it was: nothing if it brought a frame and did not fail.
    std::optional<Diagnosis> conclude(const SourceSpec &source) const;

private:
    struct Traffic {
        std::uint64_t bytes = 0;
        LinkCounts counts;
    };

    Drought drought() const;

    Link m_link;
    bool m_wasOpen = false;
    Traffic m_latest;
    Traffic m_beforeDrought;
    Moment m_droughtStart;
};

} // namespace cyclesight
