#include "text/kernel_text.h"

#include "analysis/stats/kernel_rows.h"
#include "analysis/system/system.h"
#include "text/phrases.h"

#include <algorithm>

namespace cyclesight {
namespace {

/// Makes the cells of one table.
struct FigureCells {
    const ClockRate &rate;
    TimeUnit unit;

    static FigureTable::Cell count(const Figure<std::uint64_t> &figure, bool cautionIfAny = false)
    {
        return {countText(figure), static_cast<double>(figure.orZero()), cautionIfAny && figure.orZero() != 0};
    }
    static FigureTable::Cell share(const Figure<double> &figure) { return {shareText(figure), figure.value}; }
    FigureTable::Cell time(const Figure<Cycles> &figure, bool caution = false) const
    {
        return {durationText(figure, rate, unit), figure.value ? std::optional(figure.value->count) : std::nullopt,
                caution};
    }
    FigureTable::Cell longest(const LongestTime &figure) const
    {
        return {longestText(figure, rate, unit), figure.time.value.value_or(figure.atMost.value_or(Cycles{})).count};
    }
};

QString rowName(const ObjectRow &row)
{
    return QString::fromStdString(objectName(row.latest));
}

} // namespace

QString objectName(const Session &session, ObjectId object)
{
    const std::vector<KernelObject> &objects = session.status().board->kernel.objects;
    return indexOf(object) < objects.size() ? QString::fromStdString(objectName(objects[indexOf(object)])) : QString();
}

QString awaitedText(WaitReason reason, const QString &object)
{
    const auto named = [&](const QString &otherwise) { return object.isEmpty() ? otherwise : object; };
    switch (reason) {
    case WaitReason::Delay:
        return Phrases::tr("the end of a delay");
    case WaitReason::Take:
        return named(Phrases::tr("a mutex or semaphore"));
    case WaitReason::Send:
        return Phrases::tr("room in %1").arg(named(Phrases::tr("a queue")));
    case WaitReason::Receive:
        return Phrases::tr("an item in %1").arg(named(Phrases::tr("a queue")));
    case WaitReason::Notification:
        return Phrases::tr("a notification");
    case WaitReason::Events:
        return Phrases::tr("bits of %1").arg(named(Phrases::tr("an event group")));
    case WaitReason::Suspended:
        return Phrases::tr("the end of a suspension");
    case WaitReason::Other:
        break;
    }
    return named(Phrases::tr("something unnamed"));
}

QString stateText(TaskPhase phase, WaitReason reason, const QString &object)
{
    if (phase != TaskPhase::Blocked) {
        return phase == TaskPhase::Running ? Phrases::tr("running")
               : phase == TaskPhase::Ready ? Phrases::tr("ready")
                                           : Phrases::tr("deleted");
    }
    if (reason == WaitReason::Delay || reason == WaitReason::Suspended) {
        return reason == WaitReason::Delay ? Phrases::tr("in a delay") : Phrases::tr("suspended");
    }
    if (reason == WaitReason::Other && object.isEmpty()) {
        return Phrases::tr("blocked");
    }
    return Phrases::tr("blocked on %1").arg(object.isEmpty() ? awaitedText(reason, object) : object);
}

QString stateText(const Session &session, TaskPhase phase, WaitReason reason, ObjectId object)
{
    return stateText(phase, reason, objectName(session, object));
}

QString longestText(const LongestTime &longest, const ClockRate &rate, TimeUnit unit)
{
    return !longest.time.value && longest.atMost ? "≤ " + durationText({longest.atMost}, rate, unit)
                                                 : durationText(longest.time, rate, unit);
}

QString namesText(QStringList names)
{
    if (names.size() < 2) {
        return names.value(0);
    }
    const QString last = names.takeLast();
    return Phrases::tr("%1 and %2").arg(names.join(", "), last);
}

QString timesText(const Figure<std::uint64_t> &count)
{
    return count.orZero() == 1 && !count.estimated ? Phrases::tr("once")
                                                   : Phrases::tr("%1 times").arg(countText(count));
}

bool hasTaskStates(const Table &table)
{
    return std::ranges::any_of(table.tasks, [](const TaskRow &task) { return task.waits.has_value(); });
}

FigureTable taskStateTable(const Table &table, TimeUnit unit)
{
    const FigureCells cells{table.rate, unit};
    FigureTable made{{{Phrases::tr("Task"), {}, true},
                      {Phrases::tr("Priority"), Phrases::tr("Its own. A higher number is more urgent")},
                      {Phrases::tr("Running"), Phrases::tr("Its share of the CPU"), false, true},
                      {Phrases::tr("Ready"), Phrases::tr("Ready to run, while something else ran")},
                      {Phrases::tr("Blocked"), Phrases::tr("Waiting for a lock, a queue, a delay or the like")},
                      {Phrases::tr("Max ready"), Phrases::tr("The longest wait from ready to running")},
                      {Phrases::tr("Stack free"), Phrases::tr("The least in the whole session")},
                      {Phrases::tr("Stack size")},
                      {Phrases::tr("State"), Phrases::tr("At its latest report"), true}}};
    std::vector<TaskRow> tasks = table.tasks;
    std::ranges::stable_sort(tasks, std::greater(),
                             [](const TaskRow &task) { return std::pair(task.priority, task.share.value); });
    for (const TaskRow &task : tasks) {
        const TaskWaits waits = task.waits.value_or(TaskWaits{});
        const KernelTask &now = waits.latest;
        const QString object =
            indexOf(now.object) < table.objects.size() ? rowName(table.objects[indexOf(now.object)]) : "";
        made.rows.push_back({indexOf(task.id),
                             task.id,
                             {{QString::fromStdString(task.name)},
                              {task.priority ? QString::number(*task.priority) : countText({}), task.priority},
                              FigureCells::share(task.share),
                              FigureCells::share(waits.readyShare),
                              FigureCells::share(waits.blockedShare),
                              cells.longest(waits.readyMax),
                              {byteCountText({task.stackFreeBytes}), task.stackFreeBytes,
                               task.stackFreeBytes.value_or(lowStackBytes) < lowStackBytes},
                              {byteCountText({task.stackBytes}), task.stackBytes},
                              {task.waits ? stateText(now.phase, now.reason, object) : QString()}}});
    }
    return made;
}

FigureTable lockTable(const Table &table, TimeUnit unit)
{
    const FigureCells cells{table.rate, unit};
    FigureTable made{{{Phrases::tr("Lock"), {}, true},
                      {Phrases::tr("Takes")},
                      {Phrases::tr("Contended"), Phrases::tr("Takes that had to wait")},
                      {Phrases::tr("Inversions"), Phrases::tr("Waits for a holder of lower priority")},
                      {Phrases::tr("Max wait"), Phrases::tr("The longest wait for it")},
                      {Phrases::tr("Max hold"), Phrases::tr("The longest time from a take to its give")},
                      {Phrases::tr("Timeouts"), Phrases::tr("Takes that failed")},
                      {Phrases::tr("Held by"), Phrases::tr("At its latest report"), true}}};
    for (std::size_t index = 0; index < table.objects.size(); ++index) {
        const ObjectRow &lock = table.objects[index];
        const TaskRow *holder = table.findTask(lock.latest.holder);
        if (lock.latest.isLock && (lock.latest.uses != 0 || holder != nullptr)) {
            made.rows.push_back({index,
                                 noCounter,
                                 {{rowName(lock)},
                                  FigureCells::count(lock.uses),
                                  FigureCells::count(lock.contended),
                                  FigureCells::count(lock.inversions, true),
                                  cells.longest(lock.waitMax),
                                  cells.longest(lock.holdMax),
                                  FigureCells::count(lock.failures, true),
                                  {holder != nullptr ? QString::fromStdString(holder->name) : QString()}}});
        }
    }
    return made;
}

FigureTable queueTable(const Table &table, TimeUnit unit)
{
    const FigureCells cells{table.rate, unit};
    FigureTable made{{{Phrases::tr("Queue"), {}, true},
                      {Phrases::tr("Sends")},
                      {Phrases::tr("Peak fill"), Phrases::tr("The most items since the board started, and its length")},
                      {Phrases::tr("Failed"), Phrases::tr("Sends that found no room")},
                      {Phrases::tr("Waited"), Phrases::tr("Sends that had to wait for room")},
                      {Phrases::tr("Max wait"), Phrases::tr("The longest wait for room")}}};
    for (std::size_t index = 0; index < table.objects.size(); ++index) {
        const ObjectRow &queue = table.objects[index];
        const KernelObject &now = queue.latest;
        if (now.kind == ObjectKind::Queue && now.uses + now.failures != 0) {
            made.rows.push_back({index,
                                 noCounter,
                                 {{rowName(queue)},
                                  FigureCells::count(queue.uses),
                                  {Phrases::tr("%1 of %2").arg(countText({now.peak}), countText({now.capacity})),
                                   static_cast<double>(now.peak) / std::max(now.capacity, 1U),
                                   now.capacity > 1 && now.peak >= now.capacity},
                                  FigureCells::count(queue.failures, true),
                                  FigureCells::count(queue.contended, true),
                                  cells.longest(queue.waitMax)}});
        }
    }
    return made;
}

FigureTable periodTable(const Table &table, TimeUnit unit)
{
    const FigureCells cells{table.rate, unit};
    FigureTable made{{{Phrases::tr("Periodic counter"), {}, true},
                      {Phrases::tr("Period")},
                      {Phrases::tr("Shortest")},
                      {Phrases::tr("Longest")},
                      {Phrases::tr("Jitter")},
                      {Phrases::tr("Allowed")},
                      {Phrases::tr("Late")}}};
    for (const CounterRow &row : table.rows) {
        if (const Periodicity &each = row.periodicity; each.regular) {
            made.rows.push_back({indexOf(row.id),
                                 row.id,
                                 {{QString::fromStdString(row.name)},
                                  cells.time(each.period),
                                  cells.time(each.shortest),
                                  cells.time(each.longest, each.late != 0),
                                  cells.time(each.jitter),
                                  cells.time({each.allowed}),
                                  each.allowed ? FigureCells::count({each.late, each.period.estimated}, true)
                                               : FigureCells::count({})}});
        }
    }
    return made;
}

} // namespace cyclesight
