#include "analysis/scheduling/holdup.h"

#include "analysis/scheduling/task_states.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cyclesight {
namespace {

/// Pieces of time, in order.
struct TimePieces {
    std::vector<TimeRange> ranges;
    Seconds length{};

    void add(TimeRange range)
    {
        if (range.length() > Seconds{}) {
            ranges.push_back(range);
            length += range.length();
        }
    }
};

using WaitKind = std::pair<WaitReason, ObjectId>;

/// How a task spent some time.
struct TimeByState {
    TimePieces running;
    TimePieces ready;
    std::map<WaitLink, TimePieces> blocked;

    std::map<WaitKind, Seconds> byKindOfWait() const
    {
        std::map<WaitKind, Seconds> times;
        for (const auto &[link, pieces] : blocked) {
            times[{link.reason, link.object}] += pieces.length;
        }
        return times;
    }

    /// The link that took the longest among those that are `wanted`, or null.
    template <typename Wanted>
    const std::pair<const WaitLink, TimePieces> *longestWait(Wanted wanted) const
    {
        const std::pair<const WaitLink, TimePieces> *longest = nullptr;
        for (const auto &entry : blocked) {
            if (wanted(entry.first) && (longest == nullptr || entry.second.length > longest->second.length)) {
                longest = &entry;
            }
        }
        return longest;
    }
};

/// A lock may pass from task to task during one wait, so each holder gets its own part.
void addBlockedTime(TimeByState &times, const TaskStates &states, CounterId task, const TaskStateInterval &wait,
                    TimeRange within)
{
    WaitLink link{task, wait.reason, wait.object, wait.holder, wait.holder != noCounter};
    Seconds from = wait.time.from;
    const auto addUpTo = [&](Seconds to) {
        if (const TimeRange part = TimeRange{std::exchange(from, to), to}.clippedTo(within); part.from < part.to) {
            times.blocked[link].add(part);
        }
    };
    for (auto event = std::ranges::lower_bound(states.events, from, {}, &KernelEvent::at);
         event != states.events.end() && event->at <= wait.time.to; ++event) {
        if (event->kind == KernelEventKind::Taken && event->object == wait.object && event->task != task &&
            link.otherHeldIt && event->at < wait.time.to && event->at > wait.time.from) {
            addUpTo(event->at);
            link.other = event->task;
        } else if (event->kind == KernelEventKind::Woken && event->task == task && event->at == wait.time.to &&
                   !link.otherHeldIt && wait.reason != WaitReason::Delay) {
            link.other = event->other;
        }
    }
    addUpTo(wait.time.to);
}

TimeByState timeByState(const TaskStates &states, CounterId task, std::span<const TimeRange> ranges)
{
    TimeByState times;
    const auto found = states.tasks.find(task);
    if (found == states.tasks.end()) {
        return times;
    }
    const std::vector<TaskStateInterval> &intervals = found->second;
    for (const TimeRange range : ranges) {
        for (auto state = std::ranges::upper_bound(intervals, range.from, {},
                                                   [](const TaskStateInterval &each) { return each.time.to; });
             state != intervals.end() && state->time.from < range.to; ++state) {
            if (state->phase == TaskPhase::Blocked) {
                addBlockedTime(times, states, task, *state, range);
            } else {
                (state->phase == TaskPhase::Running ? times.running : times.ready).add(state->time.clippedTo(range));
            }
        }
    }
    return times;
}

/// Extends the chain from its first link, which lasted for `pieces`.
void followChain(const Session &session, const TaskStates &states, TimePieces pieces, Holdup &holdup)
{
    for (;;) {
        const WaitLink link = holdup.chain.back();
        if (link.other == noCounter || std::ranges::count(holdup.chain, link.other, &WaitLink::task) != 0) {
            return;
        }
        const TimeByState other = timeByState(states, link.other, pieces.ranges);
        // That a producer waits for its own input is no news.
        const auto *wait =
            other.longestWait([&](const WaitLink &next) { return link.otherHeldIt || next.otherHeldIt; });
        if (wait != nullptr && wait->second.length > other.running.length + other.ready.length) {
            holdup.chain.push_back(wait->first);
            pieces = wait->second;
            continue;
        }
        if (link.otherHeldIt || other.running.length * 2 > pieces.length) {
            for (const Runner &runner : runnersIn(session, 0, other.running.ranges)) {
                holdup.code = runner.context == link.other ? runner.code : holdup.code;
            }
        }
        if (link.otherHeldIt) {
            holdup.between = runnersIn(session, 0, other.ready.ranges);
            std::erase_if(holdup.between, [&](const Runner &runner) {
                constexpr double leastShare = 0.05;
                return session.counter(runner.context).kind != CounterKind::Task ||
                       session.rate().seconds(runner.time.orZero()) < pieces.length * leastShare;
            });
        }
        return;
    }
}

std::optional<Inversion> inversionIn(const Session &session, const std::vector<WaitLink> &chain)
{
    const std::map<CounterId, KernelTask> &tasks = session.status().board->kernel.tasks;
    std::optional<Inversion> deepest;
    const auto firstLock = std::ranges::find_if(chain, &WaitLink::otherHeldIt);
    for (auto link = firstLock; link != chain.end() && link->otherHeldIt; ++link) {
        const auto waiter = tasks.find(firstLock->task);
        const auto holder = tasks.find(link->other);
        if (waiter != tasks.end() && holder != tasks.end() &&
            holder->second.basePriority < waiter->second.basePriority) {
            deepest = {waiter->first, holder->first, waiter->second.basePriority, holder->second.basePriority};
        }
    }
    return deepest;
}

} // namespace

CounterId Holdup::culprit() const
{
    if (code != noCounter) {
        return code;
    }
    const WaitLink &last = chain.back();
    if (chain.size() > 1 && !last.otherHeldIt) {
        return last.task;
    }
    return last.other;
}

std::optional<Holdup> findHoldup(const Session &session, CounterId task, TimeRange range,
                                 std::optional<TimeRange> usual)
{
    if (!session.status().board->kernel.tasks.contains(task)) {
        return std::nullopt;
    }
    const TaskStates states = taskStatesIn(session, range);
    const TimeByState times = timeByState(states, task, {&range, 1});
    if (times.blocked.empty()) {
        return std::nullopt;
    }
    const std::map<WaitKind, Seconds> waits = times.byKindOfWait();
    std::map<WaitKind, Seconds> excesses = waits;
    if (usual) {
        for (const auto &[kind, time] : timeByState(taskStatesIn(session, *usual), task, {&*usual, 1}).byKindOfWait()) {
            excesses[kind] -= time;
        }
    }
    Seconds excess{};
    for (const auto &entry : excesses) {
        excess += entry.second;
    }
    const WaitKind kind = std::ranges::max_element(excesses, {}, [](const auto &entry) { return entry.second; })->first;
    const auto *first =
        times.longestWait([&](const WaitLink &link) { return WaitKind(link.reason, link.object) == kind; });
    if (excess <= Seconds{} || first == nullptr) {
        return std::nullopt;
    }
    const auto cyclesOf = [&](Seconds time) { return Cycles{std::round(session.rate().cycles(time).count)}; };
    Holdup holdup{{first->first}, cyclesOf(waits.at(kind)), cyclesOf(excess)};
    followChain(session, states, first->second, holdup);
    holdup.inversion = inversionIn(session, holdup.chain);
    return holdup;
}

} // namespace cyclesight
