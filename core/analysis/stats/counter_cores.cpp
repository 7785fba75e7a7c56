#include "analysis/stats/counter_cores.h"

#include "store/read/stream.h"

#include <algorithm>

namespace cyclesight {

CounterCores::CounterCores(const Session &session)
    : m_several(std::ranges::any_of(session.boots(), [](const Boot &boot) { return boot.cores > 1; }))
{
    if (!m_several) {
        return;
    }
    const Catalog &catalog = session.catalog();
    for (const Path &path : catalog.paths) {
        m_cores[path.counter].insert(catalog.lanes.at(indexOf(path.lane)).core);
    }
    // Only reports tell of a counter without spans. The first have what ran once at the boot.
    constexpr std::uint64_t reportsPerEnd = 65'536;
    const std::uint64_t reports = session.status().intervals;
    const auto note = [this](const Interval &interval, std::uint64_t) {
        if (interval.totals.calls != 0) {
            m_cores[interval.counter].insert(interval.core);
        }
    };
    intervalsOf(session).forEachNumbered(0, reportsPerEnd, note);
    intervalsOf(session).forEachNumbered(std::max(reports, 2 * reportsPerEnd) - reportsPerEnd, reports, note);
}

std::set<unsigned> CounterCores::of(CounterId counter) const
{
    if (!m_several) {
        return {0U};
    }
    const auto found = m_cores.find(counter);
    return found != m_cores.end() ? found->second : std::set<unsigned>();
}

} // namespace cyclesight
