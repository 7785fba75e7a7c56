#pragma once

#include "store/read/session.h"

#include <optional>

namespace cyclesight {

/// The board, or one of its cores, stopped sending and did not start again.
struct Silence {
    TimeRange time;
    std::optional<std::uint8_t> core; ///< Set if the other cores went on.

    bool operator==(const Silence &) const = default;
};

/// One that reaches into the range, and is longer than the limit or, without one, than the session's usual limit.
std::optional<Silence> silenceIn(const Session &session, TimeRange range, std::optional<Seconds> limit = std::nullopt);

/// What the board was last known to do before a silence.
struct LastActivity {
    CounterId counter = noCounter;
    Seconds at{};      ///< When its span ended or, if it is open, began.
    bool open = false; ///< The board had reported the span as still running.
};

std::optional<LastActivity> lastActivityBefore(const Session &session, const Silence &silence);

} // namespace cyclesight
