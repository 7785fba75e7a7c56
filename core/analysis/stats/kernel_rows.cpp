#include "analysis/stats/kernel_rows.h"

#include <algorithm>
#include <array>

namespace cyclesight {
namespace {

/// The growth of the board's totals over a scope.
struct KernelGrowth {
    bool inRange = false;
    bool attachedLate = false;
    bool doubtful = false; ///< The clock had a fault, or events were lost.
    Cycles observed;

    Figure<std::uint64_t> count(std::uint64_t before, std::uint64_t after) const { return {after - before, inRange}; }
    Figure<Cycles> time(Cycles before, Cycles after) const { return {after - before, inRange || doubtful}; }
    LongestTime longest(Cycles before, Cycles after) const
    {
        if (after <= before && after > Cycles{}) {
            return {{}, after};
        }
        return {{after, inRange || attachedLate || doubtful}, doubtful ? std::nullopt : std::optional(after)};
    }
};

void addWaits(TaskRow &row, const KernelTask &before, const KernelTask &after, const KernelGrowth &growth)
{
    TaskWaits waits{.ready = growth.time(before.ready, after.ready),
                    .blocked = growth.time(before.blocked, after.blocked),
                    .readyMax = growth.longest(before.readyMax, after.readyMax),
                    .latest = after};
    // A task may have existed for only a part of the time.
    const Cycles all = std::max(waits.ready.orZero() + waits.blocked.orZero() + row.run.orZero(), growth.observed);
    if (all > Cycles{}) {
        const bool estimated = waits.ready.estimated || row.run.estimated;
        waits.readyShare = {waits.ready.orZero() / all, estimated};
        waits.blockedShare = {waits.blocked.orZero() / all, estimated};
    }
    row.waits = waits;
    // The kernel's records cannot hold a negative priority, which Zephyr has.
    row.priority = row.priority.value_or(0) < 0 ? row.priority : after.basePriority;
    if (after.stackBytes != 0) {
        row.stackBytes = after.stackBytes;
    }
}

} // namespace

void addKernelRows(Table &table, const Session &session, TimeRange selection)
{
    const BoardState &board = *session.status().board;
    if (board.kernel.tasks.empty() && board.kernel.objects.empty()) {
        return;
    }
    const Session start = selection.from > Seconds{} ? session.asOf(selection.from) : Session();
    const Session end = session.asOf(selection.to);
    const KernelState &before = start.status().board->kernel;
    const KernelState &after = end.status().board->kernel;
    const KernelGrowth growth{selection.from > Seconds{} || selection.to < session.status().at, after.attachedLate,
                              board.clockStuck || board.clockFaults != start.status().board->clockFaults ||
                                  table.eventsLost,
                              table.rate.cycles(table.observed)};
    for (TaskRow &row : table.tasks) {
        if (const auto task = after.tasks.find(row.id); task != after.tasks.end()) {
            const auto earlier = before.tasks.find(row.id);
            addWaits(row, earlier != before.tasks.end() ? earlier->second : KernelTask{}, task->second, growth);
        }
    }
    for (std::size_t index = 0; index < after.objects.size(); ++index) {
        const KernelObject earlier = index < before.objects.size() ? before.objects[index] : KernelObject{};
        const KernelObject &object = after.objects[index];
        table.objects.push_back(
            {object, growth.count(earlier.uses, object.uses), growth.count(earlier.contended, object.contended),
             growth.count(earlier.failures, object.failures), growth.count(earlier.inversions, object.inversions),
             growth.longest(earlier.holdMax, object.holdMax), growth.longest(earlier.waitMax, object.waitMax)});
    }
}

std::string objectName(const KernelObject &object)
{
    constexpr std::array kinds{"mutex ", "semaphore ", "queue ", "event group "};
    return !object.name.empty()
               ? object.name
               : kinds.at(std::min(indexOf(object.kind), kinds.size() - 1)) + std::to_string(object.number);
}

bool hasOnlyTasks(const Table &table)
{
    return !table.tasks.empty() &&
           std::ranges::all_of(table.rows, [](const CounterRow &row) { return row.kind == CounterKind::Interrupt; });
}

} // namespace cyclesight
