#include "analysis/system/system.h"

#include "analysis/stats/block_search.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

namespace cyclesight {
namespace {

using LatestReadings = std::map<CounterId, std::optional<Reading>>;

double timeOfLatest(const std::optional<Reading> &reading)
{
    return reading ? reading->at.count() : noScore;
}

/// Fills in the newest reading of each value in `latest`. One search serves them all.
LatestReadings latestReadings(const Session &session, LatestReadings latest, TimeRange range)
{
    searchBlocks(
        session.streams().readings, session.status().readings, range,
        [&](const Extent &extent, const Summary *summary) {
            const auto mayBeNewer = [&](const LatestReadings::value_type &entry) {
                return timeOfLatest(entry.second) < extent.lastEnd.count() &&
                       (summary == nullptr || totalsIn(*summary, entry.first) != nullptr);
            };
            return std::ranges::any_of(latest, mayBeNewer) ? extent.lastEnd.count() : noScore;
        },
        [&](std::span<const Reading> readings) {
            for (const Reading &reading : readings) {
                const auto found = latest.find(reading.counter);
                if (found != latest.end() && range.contains(reading.at) &&
                    reading.at.count() >= timeOfLatest(found->second)) {
                    found->second = reading;
                }
            }
            double oldest = HUGE_VAL;
            for (const auto &entry : latest) {
                oldest = std::min(oldest, timeOfLatest(entry.second));
            }
            return oldest;
        });
    return latest;
}

} // namespace

std::vector<ContextRow> makeContexts(const Table &table)
{
    std::vector<ContextRow> rows;
    for (const TaskRow &task : table.tasks) {
        rows.push_back({task.id, task.name, CounterKind::Task, task.run, task.share, task.stackFreeBytes, task.idle});
    }
    for (const CounterRow &row : table.rows) {
        if (row.kind != CounterKind::Interrupt) {
            continue;
        }
        Figure<double> share = row.share;
        if (share.value && row.net != row.self) {
            share.value = std::min(table.rate.seconds(row.net.orZero()) / row.coreTime, 1.0);
        }
        rows.push_back({row.id, row.name, row.kind, row.net, share});
    }
    std::ranges::stable_sort(rows, {}, [](const ContextRow &row) {
        return std::pair(row.kind != CounterKind::Task, -row.run.orZero().count);
    });
    return rows;
}

std::vector<CounterId> plottedCounters(const Session &session)
{
    std::vector<CounterId> counters;
    for (const CounterKind kind : {CounterKind::Heap, CounterKind::Value}) {
        for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
            if (session.counter(CounterId{index}).kind == kind) {
                counters.push_back(CounterId{index});
            }
        }
    }
    return counters;
}

std::optional<Reading> latestReading(const Session &session, CounterId value, TimeRange range)
{
    return latestReadings(session, {{value, std::nullopt}}, range).at(value);
}

std::vector<ValueRow> makeValues(const Session &session, const Scope &scope)
{
    const TimeRange range = selectionOf(session, scope);
    const Accumulator accumulator = accumulateReadings(session, range);
    const std::vector<CounterId> values = plottedCounters(session);
    LatestReadings latest;
    for (const CounterId id : values) {
        if (accumulator[id].totals.calls != 0) {
            latest[id] = std::nullopt;
        }
    }
    latest = latestReadings(session, std::move(latest), range);
    std::vector<ValueRow> rows;
    for (const CounterId id : values) {
        const Counter &counter = session.counter(id);
        const Totals &totals = accumulator[id].totals;
        ValueRow row{id, counter.name, counter.kind, totals.calls};
        if (totals.calls != 0) {
            const bool estimated = totals.qualityFlags != 0;
            if (const std::optional<Reading> &reading = latest[id]) {
                row.latest = {reading->number};
            }
            row.min = {totals.min.count, estimated};
            row.mean = {totals.sum.count / static_cast<double>(totals.calls), estimated};
            row.max = {totals.max.count, estimated};
            row.maxAt = totals.maxAt;
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

} // namespace cyclesight
