#include "analysis/stats/coverage.h"

#include "analysis/stats/boot_end.h"

#include <span>

namespace cyclesight {

namespace {

Seconds timeCovered(const Boot &boot, Seconds coveredTo, const Scope &scope, TimeRange selection)
{
    const Seconds time = TimeRange{boot.start, coveredTo}.clippedTo(selection).length();
    return time + (scope.sinceBoot && selection.contains(boot.start) ? boot.unseen : Seconds{});
}

void addBoot(std::vector<CounterCoverage> &all, const BootEnd &end, int parallelism, const Scope &scope,
             TimeRange selection)
{
    auto listed = end.counters.begin();
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        const auto first = listed;
        listed = std::find_if(first, end.counters.end(),
                              [&](const CounterEnd &each) { return indexOf(each.counter) > index; });
        const std::span<const CounterEnd> cores =
            first != listed ? std::span(first, listed) : std::span(&end.others, 1);
        CounterCoverage &own = all[index];
        own.time.to = selection.to;
        for (const CounterEnd &core : cores) {
            own.coreTime += timeCovered(end.boot, core.coveredTo, scope, selection) * parallelism / std::ssize(cores);
            own.time.to = std::min(own.time.to, core.coveredTo);
            // A range that reaches past the boot asks for all that is known of it.
            own.complete =
                own.complete && (selection.to <= core.coveredTo || (core.complete && selection.to > end.boot.end));
        }
    }
}

} // namespace

TimeRange selectionOf(const Session &session, const Scope &scope)
{
    constexpr TimeRange always = TimeRange::always();
    const TimeRange range = scope.range.value_or(always);
    return {range.from <= Seconds{} ? always.from : range.from, range.to >= session.extent().to ? always.to : range.to};
}

std::vector<Boot> bootsIn(const Session &session, TimeRange range)
{
    std::vector<Boot> boots = session.boots();
    std::erase_if(boots, [range](const Boot &boot) { return boot.end < range.from || boot.start > range.to; });
    return boots;
}

bool isIncompleteIn(const CounterState &state, std::span<const Boot> boots)
{
    const std::optional<TimeRange> &starts = state.incompleteBoots;
    return starts && std::ranges::any_of(boots, [&](const Boot &boot) {
               return starts->from <= boot.start && boot.start <= starts->to;
           });
}

int parallelismOf(const Session &session, const Boot &boot)
{
    const Catalog &catalog = session.catalog();
    const auto counters = std::span(catalog.counters).first(session.counterCount());
    auto threads = std::ranges::count(counters, CounterKind::Thread, &Counter::kind);
    if (threads > 0) {
        threads += std::ranges::count(catalog.lanes, Lane::Kind::Main, &Lane::kind);
    }
    return std::max<int>({1, boot.cores, static_cast<int>(threads)});
}

Coverage coverageOf(const Session &session, const Scope &scope)
{
    const TimeRange selection = selectionOf(session, scope);
    Coverage coverage;
    for (const auto &end : bootEndsIn(session, selection)) {
        if (!end->boot.probe.timed) {
            return {};
        }
        const Seconds time = timeCovered(end->boot, end->latest, scope, selection);
        coverage.observed += time;
        coverage.coreTime += time * parallelismOf(session, end->boot);
    }
    return coverage;
}

std::vector<CounterCoverage> coverageOfCounters(const Session &session, const Scope &scope)
{
    const TimeRange selection = selectionOf(session, scope);
    const auto ends = bootEndsIn(session, selection);
    const Seconds askedTo = scope.range.value_or(TimeRange::always()).to;
    const bool asksForMore = std::isfinite(askedTo.count()) && askedTo > session.extent().to + Seconds(1e-3);
    const Seconds from = ends.empty() ? selection.from : std::max(selection.from, ends.front()->boot.start);
    std::vector<CounterCoverage> all(session.counterCount(), {{from, from}, Seconds{}, !asksForMore});
    for (const auto &end : ends) {
        addBoot(all, *end, parallelismOf(session, end->boot), scope, selection);
    }
    for (const TotalsBeforeAttach &beforeAttach : totalsBeforeAttachOf(session)) {
        const Seconds wait = beforeAttach.wait.clippedTo(selection).length();
        if (countsIn(scope, selection, beforeAttach) || wait == Seconds{}) {
            continue;
        }
        CounterCoverage &own = all.at(indexOf(beforeAttach.counter));
        const auto boot =
            std::ranges::upper_bound(ends, beforeAttach.wait.from, {}, [](const auto &end) { return end->boot.end; });
        own.coreTime -= wait * (boot != ends.end() && (*boot)->boot.cores > 1 ? (*boot)->boot.cores : 1);
        own.time.from =
            beforeAttach.wait.from <= own.time.from ? std::max(own.time.from, beforeAttach.wait.to) : own.time.from;
        own.complete = own.complete && selection.from < beforeAttach.wait.from;
    }
    if (std::ranges::any_of(ends, [](const auto &end) { return !end->boot.probe.timed; })) {
        std::ranges::for_each(all, [](CounterCoverage &own) { own.coreTime = {}; });
    }
    return all;
}

std::span<const TotalsBeforeAttach> totalsBeforeAttachOf(const Session &session)
{
    const std::span<const TotalsBeforeAttach> all(session.catalog().totalsBeforeAttach);
    return all.first(std::min<std::size_t>(all.size(), session.status().totalsBeforeAttach));
}

bool countsIn(const Scope &scope, TimeRange selection, const TotalsBeforeAttach &beforeAttach)
{
    return scope.sinceBoot && selection.contains(beforeAttach.wait.from);
}

} // namespace cyclesight
