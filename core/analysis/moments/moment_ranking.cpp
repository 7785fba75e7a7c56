#include "analysis/moments/moment_ranking.h"

#include "analysis/spans/span_search.h"
#include "analysis/spans/span_walk.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cyclesight {
namespace {

void rankMoments(WorstMoments &moments)
{
    std::ranges::stable_sort(moments, std::greater(), [](const WorstMoment &moment) {
        return std::tuple(moment.missed, moment.excess, -moment.when.to);
    });
}

/// Whether `inner` only repeats what makes `outer` long: it is the child or the preemptor to blame, or a fellow victim.
bool isPartOf(const Session &session, const WorstMoment &inner, const WorstMoment &outer)
{
    if (inner.missed || !outer.span || outer.excess * 2 < inner.excess) {
        return false;
    }
    if (!inner.span) {
        return inner.when.contains(outer.when.to) && inner.elapsed.orZero() <= outer.span->elapsed;
    }
    const bool sameTimes = inner.when == outer.when;
    return laneOf(session, *inner.span).core == laneOf(session, *outer.span).core &&
           encloses(*outer.span, *inner.span) &&
           (!sameTimes || outer.missed ||
            std::pair(outer.span->lane, outer.span->depth) < std::pair(inner.span->lane, inner.span->depth));
}

} // namespace

SpanLook lookOf(const Span &span)
{
    constexpr double stepsPerDoubling = 4;
    const auto stepOf = [](Cycles time) { return std::lround(std::log2(time.count + 1) * stepsPerDoubling); };
    return {span.counter, span.missed, stepOf(span.elapsed), span.net * 2 > span.elapsed, span.self * 2 > span.elapsed};
}

void keepOnePerIncident(const Session &session, WorstMoments &moments)
{
    // The search for what encloses a moment is quadratic.
    constexpr std::size_t maxCompared = 1000;
    rankMoments(moments);
    moments.resize(std::min(moments.size(), maxCompared));
    WorstMoments kept;
    for (const WorstMoment &moment : moments) {
        if (std::ranges::none_of(moments, [&](const WorstMoment &other) { return isPartOf(session, moment, other); })) {
            kept.push_back(moment);
        }
    }
    moments = std::move(kept);
}

std::set<CounterId> keepThoseToExplain(WorstMoments &moments)
{
    rankMoments(moments);
    std::map<std::pair<SpanLook, long>, std::size_t> seen;
    std::vector<std::pair<bool, std::size_t>> order;
    for (const WorstMoment &moment : moments) {
        const auto look = std::pair(lookOf(moment.span.value_or(Span{.counter = moment.counter})),
                                    std::lround(std::log2(std::max(moment.excess.count, 1.0))));
        order.emplace_back(seen[look]++ != 0, order.size());
    }
    std::ranges::sort(order);
    WorstMoments kept;
    std::set<CounterId> shortened;
    for (const auto &entry : order) {
        if (kept.size() < maxExplained) {
            kept.push_back(std::move(moments[entry.second]));
        } else {
            shortened.insert(moments[entry.second].counter);
        }
    }
    moments = std::move(kept);
    rankMoments(moments);
    return shortened;
}

WorstMoments groupedByCause(WorstMoments moments)
{
    const auto causeOf = [](const WorstMoment &moment) {
        const Explanation &why = moment.explanation;
        return std::tuple(
            moment.counter, moment.missed, why.cause, why.culpritCounter(), why.culprit.value_or(Culprit{}).kind,
            why.holdup ? why.holdup->chain : std::vector<WaitLink>{}, why.crash ? why.crash->place.address : 0);
    };
    WorstMoments groups;
    std::map<decltype(causeOf(WorstMoment{})), std::size_t> places;
    for (WorstMoment &moment : moments) {
        const auto [place, isNew] = places.try_emplace(causeOf(moment), groups.size());
        (isNew ? groups : groups[place->second].repeats).push_back(std::move(moment));
    }
    return groups;
}

} // namespace cyclesight
