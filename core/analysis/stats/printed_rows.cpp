#include "analysis/stats/printed_rows.h"

#include "analysis/stats/figure_sum.h"

namespace cyclesight {

void keepPrintedFigures(CounterRow &row, const PrintedFigures &printed)
{
    if (!printed.callsKnown) {
        row.calls = {};
        row.total = {};
        row.share = {};
    }
    if (!printed.callsKnown || !printed.minKnown || !printed.maxKnown) {
        row.p50 = row.p99 = row.deviation = {};
        row.p50Bounds = row.p99Bounds = {};
        row.variation = {};
        row.stability = Stability::Unknown;
    }
    row.min = printed.minKnown ? row.min : Figure<Cycles>{};
    row.max = printed.maxKnown ? row.max : Figure<Cycles>{};
    row.share = printed.share ? Figure<double>{printed.share, true} : row.share;
}

void setPrintedTaskShares(Table &table, const Session &session, const std::vector<CounterEvidence> &evidence)
{
    // A task's `sum` is its ticks, and its `total` is those of the clock. Release 0.1 stored its own ticks in both.
    Cycles allTasks;
    Cycles clock;
    bool clockStored = false;
    for (const TaskRow &task : table.tasks) {
        const Totals &totals = evidence[indexOf(task.id)].totals;
        allTasks += totals.sum;
        clock = std::max(clock, totals.total);
        clockStored = clockStored || totals.total != totals.sum;
    }
    clock = clockStored ? clock : allTasks;
    double allShares = 0;
    table.idleShare = {};
    for (TaskRow &task : table.tasks) {
        const Totals &totals = evidence[indexOf(task.id)].totals;
        const bool hasTicks = totals.calls != 0;
        std::optional<double> share = session.stateOf(task.id).printed.share;
        share = !share && hasTicks && clock > Cycles{} ? std::min(totals.sum / clock, 1.0) : share;
        task.share = {share, share.has_value()};
        task.run = {};
        task.runTicks.value = hasTicks && session.status().boots == 1 ? std::optional(totals.sum.count) : std::nullopt;
        table.idleShare += task.idle ? task.share : Figure<double>{};
        allShares += task.share.orZero();
    }
    if (table.idleShare.value) {
        *table.idleShare.value /= coresFor(allShares);
    }
}

} // namespace cyclesight
