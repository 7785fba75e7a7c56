#include "analysis/system/system.h"

#include "analysis/stats/block_search.h"
#include "analysis/stats/coverage.h"
#include "analysis/stats/range_totals.h"

#include <algorithm>
#include <span>

namespace cyclesight {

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
    std::optional<Reading> latest;
    searchBlocks(
        session.streams().readings, session.status().readings, range,
        [&](const Extent &extent, const Summary *summary) {
            return summary != nullptr && totalsIn(*summary, value) == nullptr ? noPromise : extent.lastEnd.count();
        },
        [&](std::span<const Reading> readings) {
            for (const Reading &reading : readings) {
                if (reading.counter == value && range.contains(reading.at) && (!latest || reading.at >= latest->at)) {
                    latest = reading;
                }
            }
            return latest ? latest->at.count() : noPromise;
        });
    return latest;
}

std::vector<ValueRow> makeValues(const Session &session, const Scope &scope)
{
    const TimeRange range = selectionOf(session, scope);
    const Accumulator accumulator = accumulateReadings(session, range);
    std::vector<ValueRow> rows;
    for (const CounterId id : plottedCounters(session)) {
        const Counter &counter = session.counter(id);
        const Totals &totals = accumulator[id].totals;
        ValueRow row{id, counter.name, counter.kind, totals.calls};
        if (totals.calls != 0) {
            const bool estimated = totals.qualityFlags != 0;
            if (const std::optional<Reading> latest = latestReading(session, id, range)) {
                row.latest = {latest->number};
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
