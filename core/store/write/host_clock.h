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
    /// The host is still listening. True if that changes the session, because the board is silent.
    bool noteListening(WallTime now);
    /// Stores the last silence exactly, however short it was.
    void finish();
    /// A new boot, or a break in the link: the comparison of the clocks starts over.
    void restart() { m_comparisonStart.reset(); }
    /// The time until the next frame says nothing about how long the board usually pauses.
    void skipPause() { m_pauseCounts = false; }

private:
    struct Mark {
        WallTime host;
        Seconds board;
    };

    void mark(WallTime arrival);

    Recording &m_recording;
    std::optional<Mark> m_latest;
    std::optional<Mark> m_comparisonStart;
    std::optional<WallTime> m_lastFrame;
    std::optional<WallTime> m_lastListening;
    bool m_pauseCounts = false; ///< The time since the last frame was the board's own pause, in one boot.
    bool m_settled = false;
};

} // namespace cyclesight
