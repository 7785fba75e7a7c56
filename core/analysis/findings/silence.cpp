#include "analysis/findings/silence.h"

#include "analysis/stats/time_ranges.h"
#include "store/read/stream.h"

namespace cyclesight {

std::optional<Silence> silenceIn(const Session &session, TimeRange range, std::optional<Seconds> limit)
{
    const Seconds longest = limit.value_or(session.usualSilenceLimit());
    if (const std::optional<TimeRange> time = session.finalSilence(longest); time && time->from < range.to) {
        return Silence{*time, std::nullopt};
    }
    if (session.status().boots == 0) {
        return std::nullopt;
    }
    const Boot boot = session.boots().back();
    for (const auto &[core, lastFrame] : boot.lastFrames) {
        if (boot.probe.capabilities.uptime && boot.end - lastFrame > longest && lastFrame < range.to) {
            return Silence{{lastFrame, boot.end}, core};
        }
    }
    return std::nullopt;
}

std::optional<LastActivity> lastActivityBefore(const Session &session, const Silence &silence)
{
    const auto isOnCore = [&](LaneId lane) {
        return !silence.core || session.catalog().lanes.at(indexOf(lane)).core == *silence.core;
    };
    std::optional<LastActivity> last;
    constexpr Seconds lookBack(2);
    const TimeRange ends = withItsEnd({silence.time.from - lookBack, silence.time.from});
    spansOf(session).forEach(ends, [&](const Span &span) {
        if (span.counter != noCounter && ends.contains(span.end) && isOnCore(span.lane) &&
            (!last || span.end >= last->at)) {
            last = {span.counter, span.end};
        }
    });
    // They are in order of their starts, so the last one is the innermost.
    for (const OpenSpan &open : session.status().board->openSpans) {
        if (isOnCore(open.lane) && (!last || last->open || open.start >= last->at)) {
            last = {open.counter, open.start, true};
        }
    }
    return last;
}

} // namespace cyclesight
