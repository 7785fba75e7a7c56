#include "analysis/scheduling/task_states.h"

#include "analysis/spans/span_search.h"
#include "analysis/spans/span_walk.h"

#include <algorithm>
#include <optional>

namespace cyclesight {
namespace {

/// A turn is sent when it ends. One that has lasted so long is known from the board's report.
constexpr Seconds longOpenTurn(0.25);

/// Something that may change a task's state. At one moment they apply in this order.
struct StateStep {
    enum class Kind : std::uint8_t { TurnStart, Event, TurnEnd, Report, Loss };

    Seconds at{};
    Kind kind = Kind::Event;
    TaskStateInterval state{}; ///< For an event or a report. A report's holds at least until `state.time.to`.
};

/// Turns one task's steps into intervals.
class StateTracker {
public:
    explicit StateTracker(bool hasEvents) : m_hasEvents(hasEvents) {}

    void apply(const StateStep &step)
    {
        switch (step.kind) {
        case StateStep::Kind::Loss:
            if (m_waiting && m_waiting->time.to <= step.at) {
                change(step.at, std::nullopt);
            }
            break;
        case StateStep::Kind::TurnStart:
            startTurn(step.at);
            break;
        case StateStep::Kind::Report:
            if (m_waiting && m_waiting->phase == step.state.phase && m_waiting->object == step.state.object) {
                m_waiting->time.to = std::max(m_waiting->time.to, step.state.time.to);
            } else if (!m_waiting && m_turns == 0) {
                change(step.at, step.state);
            }
            break;
        case StateStep::Kind::Event:
            change(step.at, step.state);
            break;
        case StateStep::Kind::TurnEnd:
            endTurn(step.at);
            break;
        }
    }

    std::vector<TaskStateInterval> finish(Seconds at)
    {
        change(at, std::nullopt);
        return std::move(m_intervals);
    }

private:
    void change(Seconds at, const std::optional<TaskStateInterval> &next)
    {
        if (m_waiting && m_turns == 0 && at > m_waiting->time.from) {
            m_waiting->time.to = at;
            m_intervals.push_back(*m_waiting);
        }
        m_waiting = next;
        if (m_waiting) {
            m_waiting->time.from = at;
        }
    }

    void startTurn(Seconds at)
    {
        // Its wake-up may be at this very moment. If that was lost, the wait is still the best account of the time.
        change(at, std::nullopt);
        m_turnStart = m_turns++ == 0 ? at : m_turnStart;
    }

    void endTurn(Seconds at)
    {
        if (at > m_turnStart) {
            m_intervals.push_back({{m_turnStart, at}, TaskPhase::Running});
        }
        m_turnStart = at;
        --m_turns;
        if (!m_waiting && m_hasEvents) {
            m_waiting = TaskStateInterval{};
        }
        if (m_waiting) {
            m_waiting->time.from = at;
        }
    }

    bool m_hasEvents;
    int m_turns = 0; ///< 2 at a moment when one turn ends and the next begins.
    Seconds m_turnStart{};
    std::optional<TaskStateInterval> m_waiting; ///< The state whenever it does not run, if that is known.
    std::vector<TaskStateInterval> m_intervals;
};

using StepsByTask = std::map<CounterId, std::vector<StateStep>>;

/// The parts of `holes` that no turn covers. A capture brings its turns and events through a loss.
std::vector<TimeRange> withoutTurns(const std::vector<TimeRange> &holes, const std::vector<TimeRange> &turns)
{
    std::vector<TimeRange> left;
    for (TimeRange hole : holes) {
        for (auto turn = std::ranges::upper_bound(turns, hole.from, {}, &TimeRange::to);
             turn != turns.end() && turn->from < hole.to; ++turn) {
            if (turn->from > hole.from) {
                left.push_back({hole.from, turn->from});
            }
            hole.from = turn->to;
        }
        if (hole.from < hole.to) {
            left.push_back(hole);
        }
    }
    return left;
}

/// Adds the turns, and returns the times in which some may be missing.
std::vector<TimeRange> addTurns(const Session &session, TimeRange read, StepsByTask &steps)
{
    std::vector<TimeRange> turns;
    std::vector<TimeRange> holes = session.gaps();
    const auto addTurn = [&](CounterId task, TimeRange turn) {
        steps[task].push_back({turn.from, StateStep::Kind::TurnStart});
        steps[task].push_back({turn.to, StateStep::Kind::TurnEnd});
        turns.push_back(turn);
    };
    const std::vector<TimeRange> trimmed = forEachSpanTouching(session, read, [&](const Span &span) {
        const Lane &lane = laneOf(session, span);
        if (lane.kind == Lane::Kind::TaskSwitches) {
            addTurn(span.counter, {span.start, span.end});
        } else if (lane.kind == Lane::Kind::Lost && lane.core == 0) {
            holes.push_back({span.start, span.end});
        }
    });
    std::ranges::copy(trimmed, std::back_inserter(holes));
    // The turn that a crash cuts short is never sent, and no state outlasts the crash.
    for (const Crash &crash : session.catalog().crashes) {
        if (crash.afterReset || crash.core != 0 || !withItsEnd(read).contains(crash.at)) {
            continue;
        }
        const Seconds earliest = std::max(read.from, crash.at - crash.uptime);
        TimeRange last{earliest, crash.at};
        for (const TimeRange turn : turns) {
            last.from = turn.to <= crash.at ? std::max(last.from, turn.to) : last.from;
        }
        const auto overlaps = [&](TimeRange hole) { return hole.clippedTo(last).length() > Seconds{}; };
        const bool startKnown = last.from > earliest && std::ranges::none_of(holes, overlaps);
        for (const auto &[counter, task] : session.status().board->kernel.tasks) {
            if (startKnown && session.counter(counter).name == crash.site.context) {
                addTurn(counter, last);
            }
        }
        holes.push_back(withItsEnd(last));
    }
    const Seconds lastEnd = turns.empty() ? read.from : std::ranges::max(turns, {}, &TimeRange::to).to;
    const bool lossSince = std::ranges::any_of(holes, [&](TimeRange hole) { return hole.to > lastEnd; });
    if (const TimeRange tail{lastEnd, session.extent().to};
        read.to >= tail.to && tail.length() > longOpenTurn && !lossSince) {
        for (const auto &[counter, task] : session.status().board->kernel.tasks) {
            if (task.phase == TaskPhase::Running) {
                addTurn(counter, tail);
            }
        }
    }
    holes.push_back({lastEnd, read.to});
    return withoutTurns(joinedRanges(std::move(holes)), joinedRanges(std::move(turns)));
}

void addEvents(const std::vector<KernelEvent> &events, StepsByTask &steps)
{
    for (const KernelEvent &event : events) {
        if (event.kind == KernelEventKind::Blocked) {
            steps[event.task].push_back(
                {event.at, StateStep::Kind::Event, {{}, TaskPhase::Blocked, event.reason, event.object, event.other}});
        } else if (event.kind == KernelEventKind::Woken || event.kind == KernelEventKind::WokenByInterrupt) {
            steps[event.task].push_back({event.at});
        }
    }
}

/// A report tells of a wait that began long before the range, or whose event was lost.
void addReports(const Status &status, TimeRange read, StepsByTask &steps)
{
    const KernelState &kernel = status.board->kernel;
    for (const auto &[counter, task] : kernel.tasks) {
        if (task.phase == TaskPhase::Running || task.phase == TaskPhase::Deleted || task.since >= read.to ||
            status.at <= read.from) {
            continue;
        }
        const bool onObject = indexOf(task.object) < kernel.objects.size();
        const TaskStateInterval state{{task.since, status.at},
                                      task.phase,
                                      task.reason,
                                      task.object,
                                      onObject ? kernel.objects[indexOf(task.object)].holder : noCounter};
        steps[counter].push_back({std::max(task.since, read.from), StateStep::Kind::Report, state});
    }
}

} // namespace

TaskStates taskStatesIn(const Session &session, TimeRange range)
{
    range = range.clippedTo(session.extent());
    const TimeRange read{std::min(rangeAround(session, range.from, 1, 0).from, range.from),
                         std::max(rangeAround(session, range.to, 0, 1).to, range.to)};
    TaskStates states;
    kernelEventsOf(session).forEach(withItsEnd(read), [&](const KernelEvent &event) {
        if (withItsEnd(read).contains(event.at) && event.task != noCounter) {
            states.events.push_back(event);
        }
    });
    std::ranges::stable_sort(states.events, {}, &KernelEvent::at);

    StepsByTask steps;
    const std::vector<TimeRange> holes = addTurns(session, read, steps);
    addEvents(states.events, steps);
    const KernelState &kernel = session.status().board->kernel;
    if (!kernel.tasks.empty()) {
        for (const Seconds at : {range.from, range.to, session.extent().to}) {
            addReports(session.asOf(at).status(), read, steps);
        }
    }
    for (auto &[task, ofTask] : steps) {
        for (const TimeRange hole : holes) {
            ofTask.push_back({hole.from, StateStep::Kind::Loss});
        }
        std::ranges::stable_sort(ofTask, {}, [](const StateStep &step) { return std::pair(step.at, step.kind); });
        StateTracker tracker(kernel.tasks.contains(task));
        for (const StateStep &step : ofTask) {
            tracker.apply(step);
        }
        std::vector<TaskStateInterval> intervals = tracker.finish(read.to);
        std::erase_if(intervals, [&](const TaskStateInterval &each) {
            return each.time.to < range.from || each.time.from > range.to;
        });
        states.tasks[task] = std::move(intervals);
    }
    for (const KernelEvent &event : states.events) {
        const bool byInterrupt = event.kind == KernelEventKind::WokenByInterrupt;
        if ((byInterrupt || event.kind == KernelEventKind::Woken) && withItsEnd(range).contains(event.at)) {
            states.wakeups.push_back({event.at, event.task, byInterrupt ? noCounter : event.other, byInterrupt});
        }
    }
    return states;
}

} // namespace cyclesight
