#include "analysis/moments/worst_moments.h"

#include "analysis/moments/moment_ranking.h"
#include "analysis/scheduling/longest_times.h"
#include "analysis/spans/span_search.h"
#include "analysis/spans/span_walk.h"
#include "analysis/stats/block_search.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"
#include "store/summary/notable_spans.h"

#include <cmath>
#include <map>
#include <set>

namespace cyclesight {
namespace {

constexpr std::size_t newestBlocks = 16;
constexpr double outlierFactor = 2;

WorstMoment momentOfSpan(const Span &span, Cycles usual)
{
    return {span.counter,         span,       {span.start, span.end}, {span.elapsed, span.doubtful},
            span.elapsed - usual, span.missed};
}

std::vector<Span> notableSpansIn(const Session &session, TimeRange range, const Accumulator &accumulator)
{
    NotableSpans notable(accumulator);
    const auto consider = [&](std::span<const Span> spans, std::uint64_t = 0) {
        for (const Span &span : spans) {
            if (range.contains(span.end) && span.end <= session.extent().to) {
                notable.add(span);
            }
        }
    };
    spansOf(session).walk(
        range, [&](const Extent &extent) { return extent.endsWithin(range) || extent.firstEnd >= range.to; },
        {Summary::Notable}, [&](const Summary &summary, const BlockIndex::Step &) { consider(summary.notable); },
        consider);
    return notable.spans();
}

/// Where one cause fills a counter's places among the notable spans, adds a newer span of each other look.
void addOtherLooks(const Session &session, const Explainer &explainer, TimeRange range, const ChosenBudgets &budgets,
                   std::vector<Span> &notable)
{
    std::map<CounterId, std::size_t> counts;
    std::map<CounterId, Cycles> outlierAbove;
    std::set<SpanLook> looks;
    for (const Span &span : notable) {
        looks.insert(lookOf(span));
        if (++counts[span.counter] == NotableSpans::maxEach && isTimed(session.counter(span.counter).kind)) {
            outlierAbove[span.counter] = explainer.usualOf(span.counter).value_or(Cycles{HUGE_VAL}) * outlierFactor;
        }
    }
    if (outlierAbove.empty()) {
        return;
    }
    const TimeRange newest = rangeAround(session, std::min(range.to, session.extent().to), newestBlocks, 0);
    forEachSpanTouching(session, newest.clippedTo(range), [&](const Span &stored) {
        if (const auto limit = outlierAbove.find(stored.counter); limit != outlierAbove.end()) {
            const Span span = budgets.judged(stored);
            if ((span.missed || span.elapsed > limit->second) && range.contains(span.end) &&
                looks.insert(lookOf(span)).second) {
                notable.push_back(span);
            }
        }
    });
}

/// The counter's report intervals with the longest calls, among those with misses or with an outlier.
std::vector<Interval> worstIntervals(const Session &session, CounterId counter, TimeRange range, Cycles outlierAbove,
                                     std::size_t maxCount)
{
    const auto score = [&](const Totals *totals) {
        const bool wanted = totals != nullptr && (totals->misses != 0 || totals->max > outlierAbove);
        return wanted ? totals->max.count : noScore;
    };
    std::vector<Interval> worst;
    searchBlocks(
        session.streams().intervals, session.status().intervals, range,
        [&](const Extent &, const Summary *summary) {
            return summary != nullptr ? score(totalsIn(*summary, counter)) : HUGE_VAL;
        },
        [&](std::span<const Interval> intervals) {
            std::ranges::copy_if(intervals, std::back_inserter(worst), [&](const Interval &interval) {
                return interval.counter == counter && score(&interval.totals) != noScore &&
                       interval.end >= range.from && interval.start < range.to;
            });
            std::ranges::stable_sort(worst, std::greater(), [](const Interval &each) { return each.totals.max; });
            worst.resize(std::min(worst.size(), maxCount));
            return worst.size() == maxCount ? worst.back().totals.max.count : noScore;
        },
        CounterSet(counter));
    return worst;
}

/// The spans of a report whose late starts the board told of.
WorstMoments lateStartsIn(const Session &session, CounterId counter, TimeRange ends, Cycles longestCall)
{
    WorstMoments moments;
    const Seconds slack = session.rate().seconds({0.5});
    const TimeRange starts{ends.from - session.rate().seconds(longestCall) - slack, ends.to + slack};
    for (const KernelEvent &event : lateStartEvents(session, counter, starts)) {
        const std::optional<Span> span =
            adjacentSpan(session, counter, {.start = event.at - slack}, StepDirection::Later);
        if (span && span->start < event.at + slack && span->end > ends.from && span->end <= ends.to) {
            const TimeRange when{span->start - session.rate().seconds(event.lateBy), span->end};
            moments.push_back({counter, span, when, {span->elapsed, span->doubtful}, event.lateBy, true});
        }
        if (moments.size() == maxExplained) {
            break;
        }
    }
    return moments;
}

/// The report's longest call or its misses, as far as their spans did not arrive.
std::optional<WorstMoment> momentWithoutSpan(const Session &session, const Explainer &explainer,
                                             const Interval &interval)
{
    const Totals &reported = interval.totals;
    const TimeRange ends{Seconds(std::nextafter(interval.start.count(), HUGE_VAL)), interval.end};
    const Totals arrived = accumulateSpans(session, withItsEnd(ends),
                                           {Summary::CounterTotals, CounterSet(interval.counter)})[interval.counter]
                               .totals;
    const std::optional<Span> longest = longestSpan(session, interval.counter, ends);
    const bool longestArrived = longest && longest->elapsed >= reported.max;
    // Where spans were trimmed, their count is only apportioned.
    const std::uint64_t known =
        arrived.misses + lateStartsIn(session, interval.counter, {interval.start, interval.end}, reported.max).size();
    const std::uint64_t misses =
        (arrived.qualityFlags & Totals::Sums) == 0 ? reported.misses - std::min(reported.misses, known) : 0;
    if (longestArrived && misses == 0) {
        return std::nullopt;
    }
    const Cycles usual = explainer.usualOf(interval.counter).value_or(Cycles{});
    const std::optional<Cycles> elapsed = longestArrived ? std::nullopt : std::optional(reported.max);
    return WorstMoment{
        .counter = interval.counter,
        .when = {interval.start, interval.end},
        .elapsed = {elapsed, (reported.qualityFlags & (Totals::ExtremesOfPart | Totals::DoubtfulTime)) != 0},
        .excess = elapsed.value_or(session.stateOf(interval.counter).budget) - usual,
        .missed = reported.misses != 0,
        .explanation = explainer.explainWithoutSpan(interval.counter, elapsed, misses)};
}

void addMomentsWithoutSpan(const Session &session, const Explainer &explainer, TimeRange range,
                           const Accumulator &spans, const ChosenBudgets &budgets, WorstMoments &moments)
{
    const Accumulator reports = accumulateReports(session, range);
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        const CounterId counter{index};
        const Totals &reported = reports[counter].totals;
        const bool missesWithoutSpan = reported.misses > spans[counter].totals.misses;
        if (!isTimed(session.counter(counter).kind) ||
            (!missesWithoutSpan && reported.max <= spans[counter].totals.max)) {
            continue;
        }
        const std::optional<Cycles> limit = budgets.of(counter);
        const Cycles outlierAbove = std::min(explainer.usualOf(counter).value_or(Cycles{HUGE_VAL}) * outlierFactor,
                                             limit.value_or(Cycles{HUGE_VAL}));
        const std::size_t maxCount = missesWithoutSpan ? NotableSpans::maxEach : 1;
        for (const Interval &interval : worstIntervals(session, counter, range, outlierAbove, maxCount)) {
            if (std::optional<WorstMoment> moment = momentWithoutSpan(session, explainer, interval)) {
                moment->missed = limit && moment->elapsed.value ? *moment->elapsed.value > *limit : moment->missed;
                moments.push_back(std::move(*moment));
            }
        }
    }
}

/// Adds the late starts of counters with PERF_SetPeriod, from reports with misses and from that of the longest period.
void addMissedPeriods(const Session &session, TimeRange range, const Accumulator &reports, WorstMoments &moments)
{
    for (const auto &[id, totals] : session.status().board->kernel.periods) {
        const CounterId counter = id;
        if (totals.late == 0) {
            continue;
        }
        std::vector<TimeRange> places{whenReached(session, range, [counter](const KernelState &kernel) {
            const auto found = kernel.periods.find(counter);
            return found != kernel.periods.end() ? found->second.max.count : 0.0;
        })};
        for (const Interval &interval : worstIntervals(session, counter, range, {HUGE_VAL}, NotableSpans::maxEach)) {
            places.push_back({interval.start, interval.end});
        }
        for (const TimeRange place : joinedRanges(std::move(places))) {
            for (WorstMoment &late :
                 lateStartsIn(session, counter, place.clippedTo(range), reports[counter].totals.max)) {
                if (const auto same = std::ranges::find(moments, late.span, &WorstMoment::span);
                    same != moments.end()) {
                    same->missed = true;
                } else {
                    moments.push_back(std::move(late));
                }
            }
        }
    }
}

WorstMoments crashMoments(const Session &session, TimeRange range)
{
    WorstMoments moments;
    for (CrashReport &report : crashReportsIn(session, range)) {
        const Crash &crash = report.crash;
        Seconds lead(0.001);
        for (const CrashSpan &span : crash.spans) {
            lead = span.open ? lead : std::max(lead, span.startedBefore);
        }
        const CounterId counter =
            session.findCounter(report.openSpan.empty() ? crash.site.context : report.openSpan).value_or(noCounter);
        WorstMoment moment{.counter = counter,
                           .when = {std::max(crash.at - lead, Seconds{}), crash.at},
                           .explanation = {Explanation::Cause::Crashed, counter}};
        moment.explanation.crash = std::move(report);
        moments.push_back(std::move(moment));
    }
    return groupedByCause(std::move(moments));
}

constexpr std::size_t maxEachBlocker = 5;

/// A late start needs something long before it, so the longest spans show where to look in a long session.
std::vector<TimeRange> placesOfLateStarts(const Session &session, TimeRange range, std::vector<Span> notable)
{
    constexpr std::size_t maxPlaces = 12;
    std::vector<TimeRange> searchRanges{rangeAround(session, std::min(range.to, session.extent().to), newestBlocks, 0)};
    std::ranges::sort(notable, std::greater(), &Span::elapsed);
    for (const Span &span : notable) {
        const auto holdsIt = [&](TimeRange searchRange) {
            return searchRange.contains(span.start) && searchRange.contains(span.end);
        };
        if (searchRanges.size() <= maxPlaces && ownsTime(session.counter(span.counter).kind) &&
            std::ranges::none_of(searchRanges, holdsIt)) {
            searchRanges.push_back(rangeAround(session, span.end, 1, 1));
        }
    }
    return searchRanges;
}

/// Adds the late starts that `moments` do not tell of yet. They are looked for among the range's newest spans, and
/// around the longest of the `notable` ones.
void addLateStarts(const Session &session, TimeRange range, const std::vector<Span> &notable,
                   std::vector<WorstMoment> &moments)
{
    constexpr std::size_t maxChecked = 60;
    std::vector<LateSuspect> suspects;
    for (const TimeRange searchRange : placesOfLateStarts(session, range, notable)) {
        std::ranges::copy_if(lateSpansIn(session, searchRange), std::back_inserter(suspects),
                             [&](const LateSuspect &suspect) { return range.contains(suspect.span.end); });
    }
    // All that is inside a late span is late too, and one delay hits a quick loop harder than a slow one.
    std::ranges::stable_sort(suspects, {},
                             [](const LateSuspect &each) { return std::pair(each.span.depth, -each.periodsWaited); });
    std::vector<std::pair<Span, TimeRange>> delays;
    std::map<CounterId, std::size_t> byBlocker;
    for (const LateSuspect &suspect : std::span(suspects).first(std::min(suspects.size(), maxChecked))) {
        const Span &span = suspect.span;
        const std::optional<LateStart> late = lateStartOf(session, span);
        if (!late) {
            continue;
        }
        const TimeRange when{late->due, span.end};
        const auto sameDelay = [&](const std::pair<Span, TimeRange> &other) {
            return laneOf(session, other.first).core == laneOf(session, span).core && other.second.from <= when.to &&
                   when.from <= other.second.to;
        };
        const auto tellsOfIt = [&](const WorstMoment &moment) {
            return moment.span && touches(*moment.span, when) &&
                   (moment.counter == span.counter ||
                    (encloses(*moment.span, span) &&
                     (moment.span->lane == span.lane || laneOf(session, *moment.span).kind == Lane::Kind::Async)));
        };
        const bool told = std::ranges::any_of(delays, sameDelay) || std::ranges::any_of(moments, tellsOfIt);
        delays.emplace_back(span, when);
        if (!told && ++byBlocker[late->blocker] <= maxEachBlocker) {
            moments.push_back({span.counter, span, when, {span.elapsed, span.doubtful}, late->lateBy, span.missed});
        }
    }
}

} // namespace

std::uint64_t WorstMoment::count() const
{
    std::uint64_t sum = span ? 1 : std::max<std::uint64_t>(explanation.misses, 1);
    for (const WorstMoment &repeat : repeats) {
        sum += repeat.count();
    }
    return sum;
}

std::vector<WorstMoment> findWorstMoments(const Session &session, const Scope &scope, const ChosenBudgets &budgets,
                                          std::size_t maxCount)
{
    const TimeRange range = selectionOf(session, scope);
    const Explainer explainer(session);
    const Accumulator spans = accumulateSpans(session, range);
    std::vector<Span> notable = notableSpansIn(session, range, spans);
    for (const auto &[counter, limit] : budgets.limits()) {
        std::erase_if(notable, [id = counter, maxCount = limit](const Span &span) {
            return span.counter == id && span.elapsed > maxCount;
        });
        std::ranges::copy(longestSpans(session, counter, range, limit, NotableSpans::maxEach),
                          std::back_inserter(notable));
    }
    std::ranges::transform(notable, notable.begin(), [&](const Span &span) { return budgets.judged(span); });
    addOtherLooks(session, explainer, range, budgets, notable);

    WorstMoments moments;
    std::pair<CounterId, std::optional<Cycles>> known{noCounter, std::nullopt};
    for (const Span &span : notable) {
        if (known.first != span.counter) {
            known = {span.counter, explainer.usualOf(span.counter)};
        }
        const std::optional<Cycles> &usual = known.second;
        const bool outlier = usual && span.elapsed > *usual * outlierFactor;
        if (isTimed(session.counter(span.counter).kind) && (span.missed || outlier)) {
            moments.push_back(momentOfSpan(span, usual.value_or(Cycles{})));
        }
    }
    addMomentsWithoutSpan(session, explainer, range, spans, budgets, moments);
    const Accumulator reports = accumulateReports(session, range);
    addMissedPeriods(session, range, reports, moments);
    std::map<CounterId, std::size_t> candidates;
    for (const WorstMoment &moment : moments) {
        ++candidates[moment.counter];
    }
    keepOnePerIncident(session, moments);
    addLateStarts(session, range, notable, moments);
    const std::set<CounterId> shortened = keepThoseToExplain(moments);
    std::map<CounterId, std::uint64_t> missesExplained;
    for (WorstMoment &moment : moments) {
        if (moment.span) {
            moment.explanation = explainer.explain(*moment.span);
            missesExplained[moment.counter] += moment.missed ? 1 : 0;
        }
    }

    WorstMoments list = crashMoments(session, range);
    for (WorstMoment &group : groupedByCause(std::move(moments))) {
        const Totals &reported = reports[group.counter].totals;
        const bool allSeen = group.missed && !budgets.of(group.counter)
                                 ? missesExplained[group.counter] >= reported.misses
                                 : candidates[group.counter] < NotableSpans::maxEach &&
                                       spans[group.counter].totals.calls >= reported.calls &&
                                       group.explanation.cause != Explanation::Cause::StartedLate;
        group.moreMayExist = !allSeen || shortened.contains(group.counter);
        list.push_back(std::move(group));
    }
    list.resize(std::min(list.size(), maxCount));
    return list;
}

std::optional<WorstMoment> momentOfCrash(const Session &session, Seconds at)
{
    WorstMoments moments = crashMoments(session, {at, at});
    return moments.empty() ? std::nullopt : std::optional(std::move(moments.front()));
}

std::optional<WorstMoment> momentMeantBy(const Session &session, CounterId counter, Seconds moment, Seconds slack)
{
    TimeRange ends{moment - slack, moment};
    const std::vector<Interval> intervals = worstIntervals(session, counter, withItsEnd(ends), Cycles{-1}, 1);
    const std::optional<Span> exact = longestSpan(session, counter, {moment, moment});
    const auto dwarfsExact = [&](Cycles other) { return !exact || exact->elapsed * outlierFactor <= other; };
    if (!intervals.empty() && intervals.front().end <= moment && dwarfsExact(intervals.front().totals.max)) {
        ends.from = std::min(ends.from, intervals.front().start);
        if (std::optional<WorstMoment> unseen = momentWithoutSpan(session, Explainer(session), intervals.front());
            unseen && unseen->elapsed.value) {
            return unseen;
        }
    }
    const std::optional<Span> longest = longestSpan(session, counter, ends);
    if (!longest) {
        return std::nullopt;
    }
    return momentOfSpan(dwarfsExact(longest->elapsed) ? *longest : *exact, Cycles{});
}

} // namespace cyclesight
