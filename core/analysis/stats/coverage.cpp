#include "analysis/stats/coverage.h"

#include <span>

namespace cyclesight {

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
    for (const Boot &boot : session.boots()) {
        if (!boot.probe.timed) {
            return {};
        }
        Seconds time = TimeRange{boot.start, boot.reportedTo}.clippedTo(selection).length();
        if (scope.sinceBoot && selection.contains(boot.start)) {
            time += boot.unseen;
        }
        coverage.observed += time;
        coverage.coreTime += time * parallelismOf(session, boot);
    }
    return coverage;
}

} // namespace cyclesight
