#include "analysis/stats/health.h"

#include "analysis/stats/coverage.h"

#include <algorithm>

namespace cyclesight {
namespace {

/// The probe's work for the table's calls and task switches, counted in empty spans.
double workInSpans(const Table &table)
{
    constexpr double perInterrupt = 1.3;
    double work = 0;
    for (const CounterRow &row : table.rows) {
        work += static_cast<double>(row.calls.orZero()) * (row.kind == CounterKind::Interrupt ? perInterrupt : 1);
    }
    for (const TaskRow &task : table.tasks) {
        work += static_cast<double>(task.turns);
    }
    return work;
}

} // namespace

Health makeHealth(const Session &session, const Table &table, std::optional<int> baud)
{
    Health health;
    const Status &now = session.status();
    const Status earlier = session.asOf(now.at - Seconds(2)).status();
    if (const Seconds window = now.at - earlier.at; window > Seconds(0.2)) {
        const auto bytes = [](const LinkCounts &link) {
            return static_cast<double>(link.frameBytes + link.textBytes + link.noiseBytes);
        };
        health.bytesPerSecond = (bytes(now.link) - bytes(earlier.link)) / window.count();
        // A start bit, eight of data and a stop bit. USB and pseudo-terminals ignore the baud rate.
        if (const double load = *health.bytesPerSecond * 10 / baud.value_or(1); baud && load < 1.1) {
            health.linkLoad = std::min(load, 1.0);
        }
    }
    if (table.calls != 0) {
        health.timelineShare = 1 - static_cast<double>(table.spansLost) / static_cast<double>(table.calls);
    }
    const std::vector<Boot> boots = session.boots();
    if (boots.empty() || boots.back().probe.costPerSpan == 0) {
        return health;
    }
    const record::DeviceInfo &probe = boots.back().probe;
    health.costPerSpan =
        Cycles{static_cast<double>(probe.costPerSpan) * (table.rate.hz / static_cast<double>(probe.clockHz))};
    if (const Coverage whole = coverageOf(session, {}); table.observed > Seconds{} && whole.observed > Seconds{}) {
        const Seconds coreTime = table.observed * (whole.coreTime / whole.observed);
        const double inSpans = table.rate.seconds(*health.costPerSpan * workInSpans(table)) / coreTime;
        const double polls = table.rate.seconds(now.link.pollTime) / whole.coreTime;
        const double pollsInCode = std::min(table.rate.seconds(now.link.pollTimeInCode) / whole.coreTime, polls);
        health.probeShare = {std::min(inSpans + pollsInCode, 1.0), true};
        health.idlePollShare = {std::min(polls - pollsInCode, 1.0), true};
    }
    return health;
}

} // namespace cyclesight
