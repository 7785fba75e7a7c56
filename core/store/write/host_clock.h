#pragma once

#include "store/write/recording.h"
#include "store/write/session_builder.h"

namespace cyclesight {

/// The board's clock measures the session. The host's fills in where the board is silent, and checks it.
class HostClock {
public:
    using WallTime = SessionBuilder::WallTime;

    explicit HostClock(Recording &recording) : m_recording(recording) {}

    /// The host's time since the last frame, or the last text that moved the session on; 0 without a live source.
    Seconds silence(std::optional<WallTime> arrival) const;
    /// Bytes came that carry no time.
    void noteBytes(std::optional<WallTime> arrival);
    /// A frame has set the recording's `now`.
    void noteFrame(std::optional<WallTime> arrival);
    /// A new boot, or a break in the link: the comparison of the clocks starts over.
    void restart() { m_comparisonStart.reset(); }

private:
    struct Mark {
        WallTime host;
        Seconds board;
    };

    void mark(WallTime arrival);

    Recording &m_recording;
    std::optional<Mark> m_latest;
    std::optional<Mark> m_comparisonStart;
    bool m_settled = false;
};

} // namespace cyclesight
