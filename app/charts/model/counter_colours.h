#pragma once

#include "model/ids.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace cyclesight {

class Session;

/// The places in a theme's list of colours: twelve clear hues, two shades of each, a muted form of each, and a grey.
namespace colourSlots {
inline constexpr std::uint8_t hues = 12;
/// The later hues are darker, and harder to tell apart in a thin line.
inline constexpr std::uint8_t clearestHues = 8;
/// No two of the first hues are alike, as orange and brown are. A few counters get only these.
inline constexpr std::uint8_t mostDistinctHues = 4;
inline constexpr std::uint8_t firstMuted = 3 * hues;
inline constexpr std::uint8_t idle = 4 * hues;
inline constexpr std::uint8_t count = idle + 1;
} // namespace colourSlots

/// Charts and tables colour by counter. This id stands for something else, such as a sampled function, and has the
/// slot `number % colourSlots::count` in every session.
CounterId standInCounter(std::uint32_t number);
std::uint32_t numberOfStandIn(CounterId standIn);

/// This id stands for a counter in the run that it is compared with. It is drawn as an outline of the counter's colour.
CounterId outlineOf(CounterId counter);
bool isOutline(CounterId counter);

/// Which colour each counter of a session has. The clear colours go to the busiest of those that recur. A counter that
/// runs only once per boot is muted, and the idle task is grey. Among these, a counter's name decides, and not its id,
/// because ids differ from run to run. It is immutable, and cheap to copy and to compare.
class CounterColours {
public:
    /// The colours for a later snapshot, or for another session. Each name keeps the colour that it has had, unless a
    /// muted counter has begun to recur. It may read the session's file.
    CounterColours forSession(const Session &session) const;

    /// Before the first `forSession`, the colours go by id.
    std::uint8_t slotOf(CounterId counter) const;

    bool operator==(const CounterColours &) const = default;

private:
    struct Choice {
        std::vector<std::uint8_t> byCounter;
        std::map<std::string, std::uint8_t, std::less<>> byName; ///< Also of earlier sessions.

        bool operator==(const Choice &) const = default;
    };

    std::shared_ptr<const Choice> m_choice;
};

} // namespace cyclesight
