#include "analysis/findings/kernel_findings.h"

#include "analysis/scheduling/longest_times.h"
#include "analysis/stats/kernel_rows.h"
#include "analysis/stats/range_totals.h"
#include "analysis/stats/time_ranges.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace cyclesight {
namespace {

/// The tasks and locks of a cycle are reported one after another, so a short one may never have existed.
constexpr Seconds shortestDeadlock(0.5);
constexpr Seconds longReadyWait(0.1);
constexpr Seconds starvingReadyWait(1);
constexpr Seconds longLockHold(0.0005);

class KernelInspection {
public:
    KernelInspection(const Session &session, const Table &table)
        : m_session(session), m_table(table), m_now(session.asOf(table.range.to).status().at)
    {
    }

    std::vector<KernelFinding> findings()
    {
        for (const TaskRow &task : m_table.tasks) {
            if (task.waits) {
                findDeadlock(task);
                findStarvation(task, *task.waits);
            }
        }
        for (std::size_t index = 0; index < m_table.objects.size(); ++index) {
            const auto id = static_cast<ObjectId>(index);
            const ObjectRow &row = m_table.objects[index];
            if (row.latest.kind == ObjectKind::Queue) {
                findFullQueue(id, row);
            } else if (row.latest.isLock && !m_deadlocked.contains(row.latest.holder)) {
                findInversion(id, row);
                findLongHold(id, row);
            }
        }
        if (const std::uint64_t refused = m_session.status().board->kernel.objectsRefused; refused != 0) {
            m_findings.push_back({finding::ObjectsRefused{refused}});
        }
        return std::move(m_findings);
    }

private:
    std::string nameOf(CounterId counter) const { return counter != noCounter ? m_session.counter(counter).name : ""; }

    void findDeadlock(const TaskRow &first)
    {
        finding::Deadlock deadlock;
        std::set<CounterId> members;
        Seconds firstBlocked = m_now;
        const TaskRow *task = &first;
        while (task != nullptr && task->waits && members.insert(task->id).second) {
            const KernelTask &state = task->waits->latest;
            if (state.phase != TaskPhase::Blocked || state.reason != WaitReason::Take ||
                indexOf(state.object) >= m_table.objects.size()) {
                return;
            }
            const KernelObject &lock = m_table.objects[indexOf(state.object)].latest;
            // Anyone may give a semaphore, so a task that takes one again may well be waiting for a signal.
            if (lock.holder == task->id && lock.kind != ObjectKind::Mutex) {
                return;
            }
            deadlock.cycle.push_back({task->name, objectName(lock)});
            deadlock.since = std::max(deadlock.since, state.since);
            firstBlocked = std::min({firstBlocked, state.since, lock.heldSince});
            task = m_table.findTask(lock.holder);
        }
        deadlock.lasted = m_now - deadlock.since;
        if (task == &first && deadlock.lasted >= shortestDeadlock && !m_deadlocked.contains(first.id)) {
            m_deadlocked.merge(members);
            const Seconds before = std::max(deadlock.since - firstBlocked, Seconds(0.001));
            m_findings.push_back(
                {deadlock, true, first.name, first.id, {{deadlock.since - before, deadlock.since + before}}});
        }
    }

    void findStarvation(const TaskRow &task, const TaskWaits &waits)
    {
        const Seconds longest = m_table.rate.seconds(waits.readyMax.time.orZero());
        if (task.idle || longest < longReadyWait) {
            return;
        }
        const bool stillWaiting =
            waits.latest.phase == TaskPhase::Ready && m_now - waits.latest.since >= longest * 0.99;
        const Seconds end =
            stillWaiting ? m_now : whenReached(m_session, m_table.range, [&](const KernelState &kernel) {
                                       const auto found = kernel.tasks.find(task.id);
                                       return found != kernel.tasks.end() ? found->second.readyMax.count : 0.0;
                                   }).to;
        const TimeRange wait{stillWaiting ? waits.latest.since : end - longest, end};
        finding::Starved starved{waits.readyMax.time, stillWaiting, waits.latest.basePriority};
        const Accumulator reports = accumulateReports(m_session, withItsEnd(wait));
        Cycles most;
        for (const TaskRow &other : m_table.tasks) {
            // A task that never gives way has no turn that has ended.
            const bool runsSince = stillWaiting && other.waits && other.waits->latest.phase == TaskPhase::Running;
            const Cycles run = std::max(reports[other.id].totals.net, Cycles{runsSince ? 1.0 : 0.0});
            if (other.id != task.id && !other.idle && other.priority >= starved.priority && run > most) {
                most = run;
                starved.busiest = other.name;
                starved.busiestPriority = other.priority.value_or(0);
            }
        }
        m_findings.push_back({starved, longest >= starvingReadyWait, task.name, task.id, wait});
    }

    void findInversion(ObjectId id, const ObjectRow &lock)
    {
        if (lock.inversions.orZero() == 0) {
            return;
        }
        finding::PriorityInversion inversion{lock.inversions, lock.waitMax, lock.latest.kind == ObjectKind::Mutex};
        KernelFinding found{.name = objectName(lock.latest)};
        const std::optional<LockWait> wait =
            lock.waitMax.time.value ? longestWaitFor(m_session, id, m_table.range) : std::nullopt;
        if (wait && wait->holdup.inversion) {
            const Holdup &holdup = wait->holdup;
            found.task = holdup.chain.front().task;
            found.during = wait->time;
            inversion.waiter = nameOf(found.task);
            inversion.holder = nameOf(holdup.chain.front().other);
            inversion.code = holdup.chain.size() == 1 ? nameOf(holdup.code) : "";
            for (const Runner &runner : holdup.between) {
                inversion.between.push_back(nameOf(runner.context));
            }
        } else {
            found.during = whenCounted(id, &KernelObject::inversions);
        }
        // With inheritance, a short inversion is how a mutex is meant to work.
        found.trouble = !inversion.between.empty() || m_table.misses.orZero() != 0 ||
                        m_table.rate.seconds(lock.waitMax.time.orZero()) >= longLockHold;
        found.evidence = std::move(inversion);
        m_findings.push_back(std::move(found));
    }

    void findLongHold(ObjectId id, const ObjectRow &lock)
    {
        if (lock.contended.orZero() == 0 || m_table.rate.seconds(lock.holdMax.time.orZero()) < longLockHold) {
            return;
        }
        finding::LongHold evidence{lock.holdMax.time, lock.contended, lock.uses};
        KernelFinding found{.name = objectName(lock.latest)};
        if (const std::optional<LockHold> hold = longestHoldOf(m_session, id, m_table.range)) {
            evidence.holder = nameOf(hold->holder);
            evidence.code = nameOf(hold->code);
            found.task = hold->holder;
            found.during = hold->time;
        }
        found.evidence = std::move(evidence);
        m_findings.push_back(std::move(found));
    }

    void findFullQueue(ObjectId id, const ObjectRow &queue)
    {
        const bool failed = queue.failures.orZero() != 0;
        if (failed || queue.contended.orZero() != 0) {
            m_findings.push_back({finding::FullQueue{queue.latest.capacity, queue.failures, queue.contended}, failed,
                                  objectName(queue.latest), noCounter,
                                  whenCounted(id, failed ? &KernelObject::failures : &KernelObject::contended)});
        }
    }

    /// About when the count last grew.
    TimeRange whenCounted(ObjectId id, std::uint64_t KernelObject::*count) const
    {
        const auto countIn = [&](const KernelState &kernel) {
            return indexOf(id) < kernel.objects.size() ? static_cast<double>(kernel.objects[indexOf(id)].*count) : 0.0;
        };
        return whenReached(m_session, m_table.range, countIn);
    }

    const Session &m_session;
    const Table &m_table;
    Seconds m_now;
    std::set<CounterId> m_deadlocked;
    std::vector<KernelFinding> m_findings;
};

} // namespace

std::vector<KernelFinding> findKernelTrouble(const Session &session, const Table &table)
{
    return KernelInspection(session, table).findings();
}

std::optional<Cycles> mostPreemptionOf(const Session &session, const Table &table, CounterId counter)
{
    if (table.tasks.empty()) {
        return std::nullopt;
    }
    std::set<const TaskRow *> tasks;
    bool placed = false;
    for (const Path &path : session.catalog().paths) {
        if (path.counter == counter) {
            placed = true;
            tasks.insert(table.findTask(session.catalog().lanes[indexOf(path.lane)].owner));
        }
    }
    const bool alsoElsewhere = tasks.erase(nullptr) != 0;
    if ((placed && tasks.empty()) || session.counter(counter).kind != CounterKind::Code) {
        return std::nullopt;
    }
    Cycles most{placed && !alsoElsewhere ? 0 : HUGE_VAL};
    for (const TaskRow *task : tasks) {
        const Totals turns = accumulateReports(session, withItsEnd(table.range), CounterSet(task->id))[task->id].totals;
        most += task->waits ? task->waits->ready.orZero() + (turns.total - turns.net) : Cycles{HUGE_VAL};
    }
    return most;
}

} // namespace cyclesight
