#pragma once

#include "sources/link.h"
#include "sources/source_spec.h"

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

/// What came since the last sound frame, or since the link came up if that was later.
struct Drought {
    std::uint64_t bytes = 0;
    std::uint64_t textBytes = 0;
    std::uint64_t framesOfUnknownVersion = 0;
    std::uint32_t unknownVersion = 0;
};

/// Nothing while the link is opening, open or properly ended.
std::optional<Diagnosis> diagnoseLink(const SourceSpec &source, const Link &link, bool wasOpen);
Diagnosis diagnoseDrought(const SourceSpec &source, const Drought &drought, bool hadFrames);

} // namespace cyclesight
