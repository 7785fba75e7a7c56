#include "decoders/systemview/wait_tracker.h"

#include "decoders/console/task_totals.h"

#include <algorithm>

namespace cyclesight::systemview {
namespace {

void addWait(record::KernelTask &totals, TaskPhase phase, record::Ticks length)
{
    if (phase == TaskPhase::Ready) {
        totals.ready += length;
        totals.readyMax = std::max(totals.readyMax, length);
    } else {
        totals.blocked += length;
    }
}

} // namespace

WaitTracker::Task *WaitTracker::find(std::uint32_t id)
{
    if (const auto found = m_tasks.find(id); found != m_tasks.end()) {
        return &found->second;
    }
    m_refused = m_tasks.size() == maxTasks;
    return m_refused ? nullptr : &m_tasks[id];
}

void WaitTracker::change(Task &task, State state, record::Ticks now)
{
    if (task.state == State::Undecided) {
        std::erase(m_undecided, &task);
    }
    const bool wasPreempted = task.state == State::Undecided && (state == State::Running || state == State::Blocked);
    if (task.state == State::Ready || wasPreempted) {
        addWait(task.totals, TaskPhase::Ready, now - task.since);
    } else if (task.state == State::Blocked) {
        addWait(task.totals, TaskPhase::Blocked, now - task.since);
    }
    task.state = state;
    task.since = now;
}

void WaitTracker::decideBlocked(Task &task)
{
    send(task, KernelEventKind::Blocked, task.since);
    change(task, State::Blocked, task.since);
}

void WaitTracker::send(const Task &task, KernelEventKind kind, record::Ticks at)
{
    if (task.hasRun()) {
        m_out.emplace_back(
            record::KernelEvent{.at = at,
                                .kind = kind,
                                .task = task.totals.key,
                                .other = kind == KernelEventKind::Woken ? task.waker : record::mainContext});
    }
}

void WaitTracker::describe(std::uint32_t id, const Task &task)
{
    const QString name = QString::fromStdString(m_names.textOf(EventNames::Of::Task, id));
    m_out.emplace_back(
        record::TaskState{.key = task.totals.key, .idle = console::isIdleTask(name), .priority = task.priority});
}

void WaitTracker::setPriority(std::uint32_t id, std::int32_t priority)
{
    if (Task *task = find(id); task != nullptr && task->priority != priority) {
        task->priority = priority;
        if (task->hasRun()) {
            describe(id, *task);
        }
    }
}

void WaitTracker::wake(std::uint32_t id, record::Key waker, record::Ticks now)
{
    Task *task = find(id);
    if (task == nullptr || task->state == State::Running || task->state == State::Ready) {
        return;
    }
    if (task->state == State::Undecided) {
        decideBlocked(*task);
    }
    change(*task, task->state == State::Blocking ? State::Running : State::Ready, now);
    task->waker = waker;
    send(*task, KernelEventKind::Woken, now);
}

void WaitTracker::block(std::uint32_t id, record::Ticks now)
{
    m_recordsBlocking = true;
    if (Task *task = find(id); task != nullptr && task->state != State::Blocking && task->state != State::Blocked) {
        change(*task, task->state == State::Running ? State::Blocking : State::Blocked, now);
        send(*task, KernelEventKind::Blocked, now);
    }
}

void WaitTracker::startTurn(std::uint32_t id, record::Key key, std::size_t core, record::Ticks now)
{
    Task *task = find(id);
    if (task == nullptr) {
        return;
    }
    if (task->totals.key != key) {
        task->totals = task->hasRun() ? record::KernelTask{} : task->totals;
        task->totals.key = key;
        describe(id, *task);
        if (task->state == State::Ready) {
            send(*task, KernelEventKind::Woken, task->since);
        }
    }
    task->core = core;
    change(*task, State::Running, now);
}

void WaitTracker::endTurn(std::uint32_t id, std::size_t core, record::Ticks now)
{
    Task *task = find(id);
    if (task == nullptr || task->core != core) {
        return;
    }
    if (task->state == State::Blocking) {
        change(*task, State::Blocked, now);
    } else if (task->state == State::Running) {
        change(*task, State::Undecided, now);
        m_undecided.push_back(task);
    }
}

void WaitTracker::goIdle(std::size_t core)
{
    for (std::size_t end = m_undecided.size(); end > 0; --end) {
        // In FreeRTOS, a task of priority 0 takes turns with the idle task.
        if (Task &task = *m_undecided[end - 1]; task.core == core && task.priority != 0) {
            decideBlocked(task);
        }
    }
}

void WaitTracker::end(std::uint32_t id, record::Ticks now)
{
    if (const auto found = m_tasks.find(id); found != m_tasks.end() && found->second.state != State::Gone) {
        // Otherwise it would count as ready after its last turn.
        send(found->second, KernelEventKind::Blocked, now);
        change(found->second, State::Ended, now);
    }
}

void WaitTracker::loseEvents(record::Ticks now)
{
    for (auto &[id, task] : m_tasks) {
        if (task.state != State::Ended && task.state != State::Gone) {
            change(task, State::Unknown, now);
        }
    }
}

void WaitTracker::report(record::Ticks now, bool last)
{
    for (auto &[id, task] : m_tasks) {
        if (!task.hasRun() || task.state == State::Gone) {
            continue;
        }
        record::KernelTask sums = task.totals;
        sums.priority = sums.basePriority = static_cast<std::uint16_t>(std::clamp(task.priority.value_or(0), 0, 65535));
        sums.phase = TaskPhase::Blocked;
        if (task.state == State::Running || task.state == State::Blocking) {
            sums.phase = TaskPhase::Running;
        } else if (task.state == State::Ended) {
            sums.phase = TaskPhase::Deleted;
            task.state = State::Gone;
        } else if (task.state == State::Ready || (task.state == State::Undecided && m_recordsBlocking)) {
            sums.phase = TaskPhase::Ready;
        }
        // Totals never fall, so a wait counts only when its kind is settled.
        if (task.state == State::Ready || task.state == State::Blocked || (last && sums.phase == TaskPhase::Ready)) {
            sums.inPhase = now - task.since;
            addWait(sums, sums.phase, sums.inPhase);
        }
        m_out.emplace_back(sums);
    }
}

} // namespace cyclesight::systemview
