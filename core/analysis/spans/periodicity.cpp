#include "analysis/spans/periodicity.h"

#include "analysis/spans/span_search.h"
#include "analysis/spans/span_walk.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/periods.h"
#include "analysis/stats/range_totals.h"
#include "analysis/stats/start_log.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cyclesight {
namespace {

constexpr double lateAfterPeriods = 1.5;

/// Moments are whole cycles, but subtracting two of them in seconds adds a rounding error.
Cycles wholeCycles(const Session &session, Seconds time)
{
    return {std::round(session.rate().cycles(time).count)};
}

/// Finds what ran most while the span was overdue. Returns how long any measured code ran in that time.
Cycles findBlocker(const Session &session, const Span &late, LateStart &start)
{
    const TimeRange overdue{start.due, late.start};
    const Lane &lateLane = laneOf(session, late);
    std::map<CounterId, Figure<Cycles>> times;
    Cycles inCode;
    Cycles inTasks;
    forEachSpanTouching(session, overdue, [&](const Span &span) {
        const Lane &lane = laneOf(session, span);
        if (span.counter == noCounter || lane.core != lateLane.core || lane.kind == Lane::Kind::Async ||
            span.end > late.start || span.counter == lateLane.owner || span.elapsed == Cycles{} ||
            session.stateOf(span.counter).idleTask) {
            return;
        }
        const bool turn = lane.kind == Lane::Kind::TaskSwitches;
        const Cycles own = turn ? span.net : span.self;
        const Cycles overlap = wholeCycles(session, overdue.clippedTo({span.start, span.end}).length());
        const Cycles time = overlap * (own / span.elapsed);
        Figure<Cycles> &sum = times[span.counter];
        sum = {sum.orZero() + time, sum.estimated || (own < span.elapsed && overlap < span.elapsed)};
        (turn ? inTasks : inCode) += time;
    });
    const auto maxCount = std::ranges::max_element(times, {}, [](const auto &entry) { return entry.second.orZero(); });
    if (maxCount != times.end() && maxCount->second.orZero() * 4 >= start.lateBy) {
        start.blocker = maxCount->first;
        start.blockedFor = maxCount->second;
    }
    return std::max(inCode, inTasks);
}

} // namespace

Periodicity periodicityOf(const Session &session, CounterId counter, const Scope &scope)
{
    constexpr std::size_t maxBlocks = 32;
    const TimeRange selection = selectionOf(session, scope);
    if (const std::optional<Periodicity> reported = reportedPeriodicity(session, counter, selection)) {
        return *reported;
    }
    const Seconds end = std::min(selection.to, session.extent().to);
    const std::optional<Span> last = adjacentSpan(session, counter, {.start = end}, StepDirection::Earlier);
    const StartLog log(session, rangeAround(session, last ? last->end : end, maxBlocks, 0).clippedTo(selection),
                       CounterSet(counter));
    const CounterSet only(counter);
    const std::uint64_t calls = std::max(accumulateReports(session, selection, only)[counter].totals.calls,
                                         accumulateSpans(session, selection, {.counters = only})[counter].totals.calls);
    Periodicity periodicity = periodicityOfWaits(session, log.waitsOf(counter), {calls});
    if (const Seconds observed = coverageOf(session, scope).observed;
        periodicity.periods == 0 && calls >= 2 && observed > Seconds{}) {
        periodicity.period = {session.rate().cycles(observed) / static_cast<double>(calls), true};
    }
    return periodicity;
}

std::vector<KernelEvent> lateStartEvents(const Session &session, CounterId counter, TimeRange range)
{
    std::vector<KernelEvent> events;
    if (session.status().board->kernel.periods.contains(counter)) {
        kernelEventsOf(session).forEach(range, [&](const KernelEvent &event) {
            if (event.kind == KernelEventKind::LateStart && event.task == counter && range.contains(event.at)) {
                events.push_back(event);
            }
        });
    }
    return events;
}

std::optional<LateStart> lateStartOf(const Session &session, const Span &span)
{
    const std::map<CounterId, PeriodTotals> &periods = session.status().board->kernel.periods;
    if (const auto set = periods.find(span.counter); set != periods.end() && set->second.nominal > Cycles{}) {
        const Seconds slack = session.rate().seconds({0.5});
        const std::vector<KernelEvent> events =
            lateStartEvents(session, span.counter, {span.start - slack, span.start + slack});
        if (events.empty()) {
            return std::nullopt;
        }
        const Cycles lateBy = events.front().lateBy;
        LateStart start{.due = span.start - session.rate().seconds(lateBy),
                        .period = set->second.nominal,
                        .lateBy = lateBy,
                        .isMiss = true};
        findBlocker(session, span, start);
        return start;
    }
    const StartLog log(session, rangeAround(session, span.end, 2, 1), CounterSet(span.counter));
    std::vector<StartWait> waits = log.waitsOf(span.counter);
    std::erase_if(waits, [&](const StartWait &wait) { return wait.span->lane != span.lane; });
    const auto wait = std::ranges::find_if(waits, [&](const StartWait &each) { return *each.span == span; });
    const std::optional<Seconds> period = steadyPeriod(waits);
    if (wait == waits.end() || !period || wait->length() <= *period * lateAfterPeriods) {
        return std::nullopt;
    }
    LateStart start{wait->previous->start + *period, wholeCycles(session, *period),
                    wholeCycles(session, wait->length() - *period)};
    const bool inCapture = wait->previous->captured && span.captured;
    if (!wait->unbroken && !inCapture) {
        return std::nullopt;
    }
    const Cycles blocked = findBlocker(session, span, start);
    // On a saturated link a capture lies between lost spans. If it shows the core busy, none of this counter's is
    // missing.
    return wait->unbroken || blocked >= start.lateBy * 0.8 ? std::optional(start) : std::nullopt;
}

std::vector<LateSuspect> lateSpansIn(const Session &session, TimeRange searchRange)
{
    constexpr std::size_t maxEach = 5;
    const StartLog log(session, searchRange);
    std::vector<LateSuspect> late;
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        if (!ownsTime(session.counter(CounterId{index}).kind)) {
            continue;
        }
        std::vector<StartWait> waits = log.waitsOf(CounterId{index});
        const std::optional<Seconds> period = steadyPeriod(waits);
        std::erase_if(waits, [&](const StartWait &wait) {
            const bool inCapture = wait.previous->captured && wait.span->captured;
            return !period || wait.length() <= *period * lateAfterPeriods || !(wait.unbroken || inCapture);
        });
        // Waits from one capture to the next are the longest, and must not crowd out those that are sure.
        std::ranges::sort(waits, std::greater(), [](const StartWait &wait) {
            return std::pair(wait.unbroken, wait.unbroken ? wait.length() : -wait.length());
        });
        for (const StartWait &wait : std::span(waits).first(std::min(waits.size(), maxEach))) {
            // The wait between two captures says little, and must not rank above a sure one.
            late.push_back({*wait.span, wait.unbroken ? wait.length() / *period : lateAfterPeriods});
        }
    }
    return late;
}

} // namespace cyclesight
