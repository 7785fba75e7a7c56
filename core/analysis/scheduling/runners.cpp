#include "analysis/scheduling/runners.h"

#include "analysis/spans/span_search.h"
#include "analysis/spans/span_walk.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cyclesight {
namespace {

/// The parts of `ranges` that lie in `time`.
std::vector<TimeRange> partsWithin(std::span<const TimeRange> ranges, TimeRange time)
{
    std::vector<TimeRange> parts;
    for (auto range = std::ranges::upper_bound(ranges, time.from, {}, &TimeRange::to);
         range != ranges.end() && range->from < time.to; ++range) {
        parts.push_back(range->clippedTo(time));
    }
    return parts;
}

Seconds lengthOfParts(const std::vector<TimeRange> &parts)
{
    Seconds length{};
    for (const TimeRange part : parts) {
        length += part.length();
    }
    return length;
}

/// The spans of one Runner.
struct RunnerSpans {
    Figure<Cycles> time;
    std::vector<TimeRange> parts;
    std::vector<Span> inner;
};

CounterId codeThatRanMost(RunnerSpans &runner)
{
    runner.parts = joinedRanges(std::move(runner.parts));
    std::map<std::pair<std::uint8_t, CounterId>, Seconds> byDepth;
    for (const Span &span : runner.inner) {
        byDepth[{span.depth, span.counter}] += lengthOfParts(partsWithin(runner.parts, {span.start, span.end}));
    }
    const Seconds half = lengthOfParts(runner.parts) / 2;
    const auto deepest =
        std::find_if(byDepth.rbegin(), byDepth.rend(), [half](const auto &entry) { return entry.second > half; });
    return deepest != byDepth.rend() ? deepest->first.second : noCounter;
}

} // namespace

std::vector<Runner> runnersIn(const Session &session, std::uint8_t core, std::span<const TimeRange> ranges)
{
    if (ranges.empty()) {
        return {};
    }
    std::map<CounterId, RunnerSpans> byContext;
    std::map<CounterId, LaneId> lanesOfOutermost;
    std::map<LaneId, std::vector<Span>> inner;
    forEachSpanTouching(session, {ranges.front().from, ranges.back().to}, [&](const Span &span) {
        const Lane &lane = laneOf(session, span);
        if (lane.core != core || lane.kind == Lane::Kind::Async || span.counter == noCounter) {
            return;
        }
        if (lane.owner != noCounter && session.counter(lane.owner).kind == CounterKind::Task) {
            byContext[lane.owner].inner.push_back(span);
        } else if (span.depth != 0 && lane.kind != Lane::Kind::TaskSwitches) {
            inner[span.lane].push_back(span);
        } else if (const std::vector<TimeRange> parts = partsWithin(ranges, {span.start, span.end});
                   !parts.empty() && span.elapsed > Cycles{}) {
            RunnerSpans &runner = byContext[span.counter];
            const Cycles overlap{std::round(session.rate().cycles(lengthOfParts(parts)).count)};
            runner.time = {runner.time.orZero() + overlap * (span.net / span.elapsed),
                           runner.time.estimated || (span.net < span.elapsed && overlap < span.elapsed)};
            runner.parts.insert(runner.parts.end(), parts.begin(), parts.end());
            lanesOfOutermost[span.counter] = span.lane;
        }
    });
    std::vector<Runner> runners;
    for (auto &[context, spans] : byContext) {
        if (spans.time.orZero() > Cycles{}) {
            std::ranges::copy(inner[lanesOfOutermost[context]], std::back_inserter(spans.inner));
            const CounterId code = codeThatRanMost(spans);
            runners.push_back({context, spans.time, code != context ? code : noCounter});
        }
    }
    std::ranges::stable_sort(runners, std::greater(), [](const Runner &runner) { return runner.time.orZero(); });
    return runners;
}

std::optional<CounterId> taskOf(const Session &session, const Span &span)
{
    const Lane &lane = laneOf(session, span);
    if (lane.kind != Lane::Kind::Async) {
        const bool inTask = lane.owner != noCounter && session.counter(lane.owner).kind == CounterKind::Task;
        return inTask ? std::optional(lane.owner) : std::nullopt;
    }
    std::optional<Span> turn;
    bool inInterrupt = false;
    forEachSpanTouching(session, {span.end, span.end}, [&](const Span &other) {
        if (other.counter == noCounter || laneOf(session, other).core != lane.core) {
            return;
        }
        const CounterKind kind = session.counter(other.counter).kind;
        inInterrupt = inInterrupt || (kind == CounterKind::Interrupt && other.start < span.end);
        // Of two turns that meet there, it is the earlier.
        if (kind == CounterKind::Task && (!turn || other.start < turn->start)) {
            turn = other;
        }
    });
    return turn && !inInterrupt ? std::optional(turn->counter) : std::nullopt;
}

bool isShortEnoughToRead(const Session &session, TimeRange range)
{
    constexpr std::size_t maxBlocks = 16;
    return rangeAround(session, range.from, 0, maxBlocks).to >= std::min(range.to, session.extent().to);
}

} // namespace cyclesight
