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
    bool stuck = false;    ///< Then a time of 0 says nothing.

    Figure<std::uint64_t> count(std::uint64_t before, std::uint64_t after) const { return {after - before, inRange}; }
    Figure<Cycles> time(Cycles before, Cycles after) const
    {
        return stuck && after == before ? Figure<Cycles>{} : Figure<Cycles>{after - before, inRange || doubtful};
    }
    LongestTime longest(Cycles before, Cycles after) const
    {
        if (stuck && after == Cycles{}) {
            return {};
        }
        if (after <= before && after > Cycles{}) {
            return {{}, after};
        }
        return {{after, inRange || attachedLate || doubtful}, doubtful ? std::nullopt : std::optional(after)};
    }
};

void addWaits(TaskRow &row, const KernelTask &before, const KernelTask &after, const KernelGrowth &growth)
{
    row.waits = TaskWaits{.ready = growth.time(before.ready, after.ready),
                          .blocked = growth.time(before.blocked, after.blocked),
                          .readyMax = growth.longest(before.readyMax, after.readyMax),
                          .latest = after};
    // The kernel's records cannot hold a negative priority, which Zephyr has.
    row.priority = row.priority.value_or(0) < 0 ? row.priority : after.basePriority;
    if (after.stackBytes != 0) {
        row.stackBytes = after.stackBytes;
    }
}

/// The task that has existed the longest tells which time the kernel's reports cover.
void addWaitShares(std::vector<TaskRow> &tasks)
{
    Cycles covered;
    for (const TaskRow &task : tasks) {
        if (task.waits) {
            covered = std::max(covered, task.waits->ready.orZero() + task.waits->blocked.orZero() + task.run.orZero());
        }
    }
    for (TaskRow &task : tasks) {
        if (task.waits && covered > Cycles{}) {
            const bool estimated = task.waits->ready.estimated || task.run.estimated;
            task.waits->readyShare = {task.waits->ready.orZero() / covered, estimated};
            task.waits->blockedShare = {task.waits->blocked.orZero() / covered, estimated};
        }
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
                              board.clockStuck};
    for (TaskRow &row : table.tasks) {
        if (const auto task = after.tasks.find(row.id); task != after.tasks.end()) {
            const auto earlier = before.tasks.find(row.id);
            addWaits(row, earlier != before.tasks.end() ? earlier->second : KernelTask{}, task->second, growth);
        }
    }
    addWaitShares(table.tasks);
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
