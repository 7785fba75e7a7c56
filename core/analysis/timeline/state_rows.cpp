#include "analysis/timeline/state_rows.h"

#include "analysis/system/load.h"
#include "store/read/stream.h"

#include <algorithm>
#include <limits>

namespace cyclesight {
namespace {

/// With more spans in the range, the states come from the board's reports.
constexpr std::uint64_t maxSpansForStates = 24'000;
constexpr double columnsPerStateBlock = 3;
constexpr std::size_t columnsPerWakeup = 16;
/// So that each block holds a report or two.
constexpr Seconds shortestReportedBlock(0.25);
constexpr Seconds longestReportGap(20);
constexpr double maxReportedBlocks = 60;

bool hasFewSpans(const Session &session, TimeRange range)
{
    const auto isInside = [&](const Extent &extent) { return extent.endsWithin(range); };
    std::uint64_t spans = 0;
    for (const BlockIndex::Step &step : session.streams().spans.index->plan(session.status().spans, range, isInside)) {
        if (isInside(step.extent)) {
            spans += step.extent.items;
        }
    }
    return spans <= maxSpansForStates;
}

double &shareOfPhase(StateBlock &block, TaskPhase phase)
{
    if (phase == TaskPhase::Running) {
        return block.running;
    }
    return phase == TaskPhase::Ready ? block.ready : block.blocked;
}

std::vector<StateBlock> blocksOfStates(const std::vector<TaskStateInterval> &states, Seconds narrow)
{
    std::vector<StateBlock> blocks;
    bool groupContinues = false;
    for (const TaskStateInterval &state : states) {
        const bool grouped = state.time.length() < narrow;
        if (grouped && groupContinues && state.time.from - blocks.back().time.from < narrow) {
            blocks.back().time.to = state.time.to;
            blocks.back().state.reset();
        } else {
            blocks.push_back({state.time, state});
        }
        shareOfPhase(blocks.back(), state.phase) += state.time.length().count();
        groupContinues = grouped;
    }
    for (StateBlock &block : blocks) {
        for (double *share : {&block.running, &block.ready, &block.blocked}) {
            *share /= block.time.length().count();
        }
    }
    return blocks;
}

/// Splits the time for which the task did not run, as its totals grew between two reports.
void addReportedWaits(StateBlock &block, CounterId counter, const KernelState &before, const KernelState &after)
{
    const auto found = after.tasks.find(counter);
    if (found == after.tasks.end()) {
        return;
    }
    const KernelTask &task = found->second;
    const auto earlier = before.tasks.find(counter);
    const KernelTask start = earlier != before.tasks.end() ? earlier->second : KernelTask{};
    const double ready = (task.ready - start.ready).count;
    const double blocked = (task.blocked - start.blocked).count;
    const bool waits = task.phase == TaskPhase::Ready || task.phase == TaskPhase::Blocked;
    if (ready + blocked <= 0) {
        return;
    }
    if (waits && task.since <= block.time.from) {
        const bool onObject = indexOf(task.object) < after.objects.size();
        block = {block.time, TaskStateInterval{{task.since, block.time.to},
                                               task.phase,
                                               task.reason,
                                               task.object,
                                               onObject ? after.objects[indexOf(task.object)].holder : noCounter}};
        shareOfPhase(block, task.phase) = 1;
        return;
    }
    block.ready = (1 - block.running) * ready / (ready + blocked);
    block.blocked = (1 - block.running) * blocked / (ready + blocked);
}

/// A wait that lasts through several blocks becomes one.
void appendReportedBlock(std::vector<StateBlock> &blocks, const StateBlock &block)
{
    if (!blocks.empty() && blocks.back().state && block.state && blocks.back().time.to == block.time.from &&
        block.state->time.from <= blocks.back().time.from) {
        blocks.back().time.to = block.time.to;
        blocks.back().state = block.state;
    } else if (block.running + block.ready + block.blocked > 0) {
        blocks.push_back(block);
    }
}

/// The session at the end of `time`, or later if the tasks had not been reported again by then.
Session withNextReport(const Session &session, const Session &before, TimeRange time)
{
    Session after = session.asOf(time.to);
    for (Seconds further = shortestReportedBlock;
         after.status().board->kernel.tasks == before.status().board->kernel.tasks &&
         after.status().at < session.status().at && further < longestReportGap;
         further *= 2) {
        after = session.asOf(time.to + further);
    }
    return after;
}

StateRows rowsFromReports(const Session &session, TimeRange range)
{
    const auto columns = static_cast<int>(std::clamp(range.length() / shortestReportedBlock, 1.0, maxReportedBlocks));
    const Load load = makeLoad(session, LoadBy::Context, range, columns, std::numeric_limits<std::uint16_t>::max());
    StateRows rows;
    for (std::size_t column = 0; column < load.columns.size(); ++column) {
        const TimeRange time = load.columns[column];
        const Session before = session.asOf(time.from);
        const Session after = withNextReport(session, before, time);
        std::map<CounterId, double> running;
        double idle = 1;
        for (const LoadSeries &series : load.series) {
            idle -= series.shares[column];
            if (series.counter != noCounter && session.counter(series.counter).kind == CounterKind::Task) {
                running[series.counter] = series.shares[column];
            }
        }
        for (const auto &[counter, task] : after.status().board->kernel.tasks) {
            running.try_emplace(counter, session.stateOf(counter).idleTask ? std::max(idle, 0.0) : 0);
        }
        for (const auto &[counter, share] : running) {
            StateBlock block{.time = time, .running = share, .estimated = true};
            addReportedWaits(block, counter, before.status().board->kernel, after.status().board->kernel);
            appendReportedBlock(rows.tasks[counter], block);
        }
    }
    return rows;
}

/// Where the spans of a long stretch were lost, the reports still tell of it.
void fillGapsFromReports(const Session &session, TimeRange range, StateRows &rows)
{
    std::optional<StateRows> reported;
    for (const auto &[task, totals] : session.status().board->kernel.tasks) {
        std::vector<StateBlock> &blocks = rows.tasks[task];
        Seconds known = range.from;
        for (std::size_t index = 0, count = blocks.size(); index <= count; ++index) {
            const TimeRange gap{known, index < count ? blocks[index].time.from : range.to};
            known = index < count ? blocks[index].time.to : known;
            if (gap.length() < shortestReportedBlock) {
                continue;
            }
            if (!reported) {
                reported = rowsFromReports(session, range);
            }
            for (StateBlock block : reported->tasks[task]) {
                block.time = {std::max(block.time.from, gap.from), std::min(block.time.to, gap.to)};
                if (block.time.from < block.time.to) {
                    blocks.push_back(block);
                }
            }
        }
        std::ranges::sort(blocks, {}, [](const StateBlock &block) { return block.time.from; });
    }
}

} // namespace

StateRows makeStateRows(const Session &session, TimeRange range, int columns)
{
    if (session.status().spans == 0 || !hasFewSpans(session, range)) {
        return rowsFromReports(session, range);
    }
    TaskStates states = taskStatesIn(session, range);
    StateRows rows;
    for (const auto &[task, intervals] : states.tasks) {
        rows.tasks[task] = blocksOfStates(intervals, range.length() / columns * columnsPerStateBlock);
    }
    fillGapsFromReports(session, range.clippedTo(session.extent()), rows);
    if (states.wakeups.size() * columnsPerWakeup <= static_cast<std::size_t>(columns)) {
        rows.wakeups = std::move(states.wakeups);
    }
    return rows;
}

} // namespace cyclesight
