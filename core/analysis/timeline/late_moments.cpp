#include "analysis/timeline/late_moments.h"

#include "analysis/timeline/span_search.h"
#include "analysis/timeline/span_walk.h"

namespace cyclesight {
namespace {

constexpr std::size_t maxEachBlocker = 5;

/// A late start needs something long before it, so the longest spans show where to look in a long session.
std::vector<TimeRange> placesOfLateStarts(const Session &session, TimeRange range, std::vector<Span> notable)
{
    constexpr std::size_t newestBlocks = 16;
    constexpr std::size_t maxPlaces = 12;
    std::vector<TimeRange> stretches{stretchAround(session, std::min(range.to, session.extent().to), newestBlocks, 0)};
    std::ranges::sort(notable, std::greater(), &Span::elapsed);
    for (const Span &span : notable) {
        const auto holdsIt = [&](TimeRange stretch) {
            return stretch.contains(span.start) && stretch.contains(span.end);
        };
        if (stretches.size() <= maxPlaces && ownsTime(session.counter(span.counter).kind) &&
            std::ranges::none_of(stretches, holdsIt)) {
            stretches.push_back(stretchAround(session, span.end, 1, 1));
        }
    }
    return stretches;
}

} // namespace

void addLateStarts(const Session &session, TimeRange range, const std::vector<Span> &notable,
                   std::vector<WorstMoment> &moments)
{
    constexpr std::size_t maxChecked = 60;
    std::vector<LateSuspect> suspects;
    for (const TimeRange stretch : placesOfLateStarts(session, range, notable)) {
        std::ranges::copy_if(lateSpansIn(session, stretch), std::back_inserter(suspects),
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
                   (moment.counter == span.counter || (moment.span->lane == span.lane && encloses(*moment.span, span)));
        };
        const bool told = std::ranges::any_of(delays, sameDelay) || std::ranges::any_of(moments, tellsOfIt);
        delays.emplace_back(span, when);
        if (!told && ++byBlocker[late->blocker] <= maxEachBlocker) {
            moments.push_back({span.counter, span, when, {span.elapsed}, late->lateBy, span.missed});
        }
    }
}

} // namespace cyclesight
