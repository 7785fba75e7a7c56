#include "analysis/stats/start_log.h"

#include "analysis/stats/time_ranges.h"
#include "store/read/stream.h"
#include "store/summary/accumulator.h"

namespace cyclesight {

StartLog::StartLog(const Session &session, TimeRange searchRange, const CounterSet &counters)
    : m_lanes(session.catalog().lanes), m_marksEveryLoss(session.status().rounds.has_value())
{
    const auto add = [&](const Span &span) {
        if (span.end < searchRange.from || span.start > searchRange.to) {
            return;
        }
        const Lane &lane = m_lanes[indexOf(span.lane)];
        CoreLog &core = grownAt(m_cores, lane.core);
        if (lane.kind == Lane::Kind::Lost) {
            core.holes.push_back({span.start, span.end});
            return;
        }
        if (!span.captured) {
            core.ordinaryTo = std::max(core.ordinaryTo, span.end);
        }
        if (!span.recursive && span.end <= searchRange.to && counters.contains(span.counter)) {
            grownAt(m_byCounter, indexOf(span.counter)).push_back(span);
        }
    };
    std::vector<TimeRange> commonHoles = session.gaps();
    spansOf(session).walk(
        withItsEnd(searchRange), [](const Extent &) { return false; }, {.sections = 0},
        [&](const Summary &, const BlockIndex::Step &trimmed) {
            commonHoles.push_back({trimmed.extent.firstEnd, trimmed.extent.lastEnd});
        },
        [&](std::span<const Span> spans, std::uint64_t) { std::ranges::for_each(spans, add); });
    for (CoreLog &core : m_cores) {
        std::ranges::copy(commonHoles, std::back_inserter(core.holes));
        core.holes = joinedRanges(std::move(core.holes));
    }
    const auto order = [](const Span &span) { return std::pair(span.lane, span.start); };
    for (std::vector<Span> &spans : m_byCounter) {
        if (!std::ranges::is_sorted(spans, {}, order)) {
            std::ranges::sort(spans, {}, order);
        }
    }
}

std::vector<StartWait> StartLog::waitsOf(CounterId counter) const
{
    std::vector<StartWait> waits;
    for (std::size_t index = 1; index < spanCount(counter); ++index) {
        const Span &previous = m_byCounter[indexOf(counter)][index - 1];
        const Span &span = m_byCounter[indexOf(counter)][index];
        if (previous.lane != span.lane) {
            continue;
        }
        const CoreLog &core = m_cores[m_lanes[indexOf(span.lane)].core];
        const auto hole = std::ranges::upper_bound(core.holes, previous.start, {}, &TimeRange::to);
        const bool acrossHole = hole != core.holes.end() && hole->from < span.start;
        const bool mayHideLoss = !m_marksEveryLoss && span.captured && !previous.captured;
        waits.push_back({&previous, &span, !acrossHole && !mayHideLoss && span.end <= core.ordinaryTo});
    }
    return waits;
}

std::size_t StartLog::spanCount(CounterId counter) const
{
    return indexOf(counter) < m_byCounter.size() ? m_byCounter[indexOf(counter)].size() : 0;
}

std::optional<Seconds> steadyPeriod(std::span<const StartWait> waits)
{
    constexpr std::size_t minWaits = 8;
    std::vector<Seconds> lengths;
    for (const StartWait &wait : waits) {
        if (wait.unbroken) {
            lengths.push_back(wait.length());
        }
    }
    if (lengths.size() < minWaits) {
        return std::nullopt;
    }
    const auto middle = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, middle);
    const Seconds median = *middle;
    const auto near = std::ranges::count_if(lengths, [&](Seconds length) { return abs(length - median) < median / 5; });
    // Code that is called in bursts has a sharp median too, but pauses after each burst.
    return near * 100 >= std::ssize(lengths) * 90 ? std::optional(median) : std::nullopt;
}

} // namespace cyclesight
