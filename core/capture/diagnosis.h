#pragma once

#include "sources/common/link.h"
#include "sources/common/source_spec.h"
#include "store/types/status.h"

#include <chrono>
#include <optional>

namespace cyclesight {

/// Why no figures arrive, and what to do about it. Plain text.
struct Diagnosis {
    enum class Kind : std::uint8_t {
        Missing,
        Unplugged,
        NoPermission,
        Busy,
        Refused,
        SourceFailed,
        NoBytes,
        Garbage,
        OnlyText,
        UnknownVersion,
        CannotWrite, ///< The session file: a full disk, mostly. It ends the capture.
    };
    Kind kind = Kind::NoBytes;
    QString title; ///< One short sentence.
    QString advice;

    QString text() const { return title + ' ' + advice; }
    bool operator==(const Diagnosis &) const = default;
};

/// Follows the state of a link and its traffic, to say why no frames arrive. It reads no clock itself.
class LinkWatch {
public:
    using Moment = std::chrono::steady_clock::time_point;

    /// How long the link may be without frames before that is diagnosed.
    static constexpr std::chrono::milliseconds frameTimeout{2500};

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

    Diagnosis diagnoseTraffic(const SourceSpec &source) const;

    Link m_link;
    bool m_wasOpen = false;
    Traffic m_latest;
    Traffic m_atLastFrame;
    Moment m_waitingSince;
};

} // namespace cyclesight
