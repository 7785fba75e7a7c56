#include "analysis/stats/shares.h"

#include "analysis/stats/figure_sum.h"
#include "analysis/stats/kernel_rows.h"

#include <algorithm>
#include <functional>

namespace cyclesight {

bool isBottleneck(const CounterRow &row, double threshold)
{
    return row.share.orZero() > threshold;
}

std::vector<Slice> makeSlices(const Table &table, double bottleneckShare, std::size_t maxSlices)
{
    std::vector<Slice> slices;
    for (const CounterRow &row : table.rows) {
        if (row.share.orZero() > 0) {
            slices.push_back({Slice::Kind::Counter, row.id, row.share, isBottleneck(row, bottleneckShare)});
        }
    }
    Figure<double> measured = table.measuredShare;
    if (hasOnlyTasks(table)) {
        for (const TaskRow &task : table.tasks) {
            if (!task.idle && task.share.orZero() > 0) {
                slices.push_back({Slice::Kind::Counter, task.id, task.share, task.share.orZero() > bottleneckShare});
                measured += task.share;
            }
        }
    }
    if (slices.empty()) {
        return slices;
    }
    const auto shown = slices.begin() + static_cast<std::ptrdiff_t>(std::min(slices.size(), maxSlices + 1));
    std::ranges::partial_sort(slices, shown, {},
                              [](const Slice &slice) { return std::pair(-slice.share.orZero(), slice.counter); });
    // "Other" for a single counter would hide its name and save nothing.
    if (slices.size() > maxSlices + 1) {
        Slice other{Slice::Kind::Other};
        for (; slices.size() > maxSlices; slices.pop_back()) {
            other.share += slices.back().share;
        }
        slices.push_back(other);
    }

    const double rest = 1 - measured.orZero();
    const double idle = std::min(table.idleShare.orZero(), rest);
    const bool estimated = measured.estimated || table.idleShare.estimated;
    constexpr double roundingError = 1e-9;
    if (rest - idle > roundingError) {
        slices.push_back({Slice::Kind::Unmeasured, noCounter, {rest - idle, estimated}});
    }
    if (idle > roundingError) {
        slices.push_back({Slice::Kind::Idle, noCounter, {idle, estimated}});
    }
    return slices;
}

Headline makeHeadline(const Table &table)
{
    Headline headline{.load = table.measuredShare};
    if (table.idleShare.value) {
        headline.load = {std::max(1 - *table.idleShare.value, 0.0), table.idleShare.estimated};
        headline.loadIncludesUnmeasured = true;
    }
    double largest = 0;
    std::optional<Cycles> worst;
    std::uint64_t maxMisses = 0;
    for (const CounterRow &row : table.rows) {
        if (row.share.orZero() > largest) {
            largest = row.share.orZero();
            headline.largest = row.id;
        }
        if (row.kind != CounterKind::Sequence && row.kind != CounterKind::Stage && row.max.value > worst) {
            worst = row.max.value;
            headline.worst = row.id;
        }
        if (row.misses.orZero() > maxMisses) {
            maxMisses = row.misses.orZero();
            headline.mostMissed = row.id;
        }
        headline.hasBudgets = headline.hasBudgets || row.budget || row.periodicity.allowed;
    }
    if (hasOnlyTasks(table)) {
        for (const TaskRow &task : table.tasks) {
            if (!task.idle && task.share.orZero() > largest) {
                largest = task.share.orZero();
                headline.largestTask = task.id;
            }
        }
    }
    return headline;
}

} // namespace cyclesight
