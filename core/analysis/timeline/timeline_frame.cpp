#include "analysis/timeline/timeline_frame.h"

#include "analysis/spans/span_walk.h"
#include "analysis/stats/boot_end.h"
#include "analysis/system/console.h"
#include "analysis/system/system.h"
#include "store/read/stream.h"
#include "store/summary/span_merger.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

namespace cyclesight {
namespace {

/// In buckets of the frame's grid: a narrower span joins a group, if one is as near.
constexpr double narrowestAlone = 2;
/// A summary stands for its spans while its merged spans are no wider than this; for trimmed spans, far longer.
constexpr double widestSummaryRun = 2;
constexpr double widestTrimmedRun = 64;

constexpr std::size_t maxValueTracks = 16;

void joinRun(MergedSpan &whole, const MergedSpan &run)
{
    if (run.longest > whole.longest) {
        whole.longest = run.longest;
        whole.counter = run.counter;
    }
    whole.end = std::max(whole.end, run.end);
    whole.count += run.count;
    whole.busy += run.busy;
    whole.missed = whole.missed || run.missed;
}

std::vector<TimelineBlock> blocksOfRuns(const std::vector<MergedSpan> &runs, Seconds bucket)
{
    const Seconds narrow = bucket * narrowestAlone;
    std::vector<TimelineBlock> blocks;
    bool groupContinues = false;
    for (const MergedSpan &run : runs) {
        const bool grouped = run.count > 1 || run.end - run.start < narrow;
        if (grouped && groupContinues && run.start - blocks.back().whole.end < narrow) {
            TimelineBlock &group = blocks.back();
            if (group.slices.empty()) {
                group.slices.push_back(group.whole);
            }
            group.slices.push_back(run);
            joinRun(group.whole, run);
        } else {
            blocks.push_back({run, run.count > 1 ? std::vector{run} : std::vector<MergedSpan>()});
        }
        groupContinues = grouped;
    }
    return blocks;
}

/// An interrupt's span or a time slice of a task, and so a claim on the core.
struct CoreClaim {
    MergedSpan run;
    LaneId lane{};
    bool taskSlice = false;
};

void markPreemption(TimelineTrack &track, const std::vector<CoreClaim> &claims, Seconds bucket)
{
    for (std::vector<TimelineBlock> &row : track.rows) {
        for (TimelineBlock &block : row) {
            const MergedSpan &span = block.whole;
            if (span.count != 1 || span.end - span.start < bucket * narrowestAlone) {
                continue;
            }
            auto claim =
                std::ranges::lower_bound(claims, span.start, {}, [](const auto &each) { return each.run.start; });
            for (; claim != claims.end() && claim->run.start < span.end; ++claim) {
                // A group of time slices may hold the task's own.
                const bool ownSlice =
                    claim->taskSlice && (claim->run.count > 1 || claim->run.counter == track.lane.owner);
                if (claim->lane != track.id && claim->run.end <= span.end && !ownSlice) {
                    block.preempted.push_back(claim->run);
                }
            }
        }
    }
}

/// The summary's merged spans, with the misses of the chosen budgets in place of the board's. A merged span names only
/// its longest span, but the cells tell when each counter had its own longest ones.
Summary judgedRuns(const Summary &summary, const Catalog &catalog, const ChosenBudgets &budgets)
{
    std::map<std::pair<LaneId, std::uint8_t>, std::set<CounterId>> countersOfRow;
    std::vector<std::uint8_t> depths;
    for (const Path &path : catalog.paths) {
        depths.push_back(path.parent == noPath ? 0 : static_cast<std::uint8_t>(depths.at(indexOf(path.parent)) + 1));
        countersOfRow[{path.lane, depths.back()}].insert(path.counter);
    }
    Summary judged;
    judged.runs = summary.runs;
    for (MergedSpanRow &row : judged.runs) {
        // A span whose parent did not arrive lies deeper than its path.
        std::set<CounterId> &counters = countersOfRow[{row.lane, row.depth}];
        std::ranges::transform(row.runs, std::inserter(counters, counters.end()), &MergedSpan::counter);
        if (std::ranges::none_of(budgets.limits(), [&](const auto &limit) { return counters.contains(limit.first); })) {
            continue;
        }
        // When a miss ended, and the chosen limit that it was over.
        std::vector<std::pair<TimeRange, std::optional<Cycles>>> misses;
        for (const CellRow &cells : summary.cells) {
            const std::optional<Cycles> limit = budgets.of(cells.counter);
            for (const Cell &cell :
                 counters.contains(cells.counter) ? std::span(cells.cells) : std::span<const Cell>()) {
                if (limit ? cell.max > limit->count : cell.misses != 0) {
                    misses.emplace_back(
                        TimeRange{summary.grid.startOf(cell.bucket), summary.grid.startOf(cell.bucket + 1)}, limit);
                }
            }
        }
        for (MergedSpan &run : row.runs) {
            const bool missedOnBoard = std::exchange(run.missed, false);
            if (run.count == 1) {
                const std::optional<Cycles> limit = budgets.of(run.counter);
                run.missed = limit ? run.longest > *limit : missedOnBoard;
                continue;
            }
            run.missed = std::ranges::any_of(misses, [&](const auto &miss) {
                return miss.first.from <= run.end && run.start < miss.first.to &&
                       (miss.second ? run.longest > *miss.second : missedOnBoard);
            });
        }
    }
    return judged;
}

/// Unlike crashesOf, it reads no console text.
std::span<const Crash> crashesInCatalog(const Session &session)
{
    const std::span<const Crash> all(session.catalog().crashes);
    return all.first(std::min<std::size_t>(all.size(), session.status().board->crashes));
}

/// A span that was still open when the board crashed.
struct SpanCutShort {
    Lane lane;
    std::uint8_t depth = 0;
    MergedSpan run;
};

/// The board names these spans and their contexts in words, as it may not have announced them yet.
std::vector<SpanCutShort> spansCutShortOf(const Session &session)
{
    const auto contextNamed = [&session](const std::string &name) {
        for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
            const Counter &counter = session.counter(CounterId{index});
            if (counter.name == name && (counter.kind == CounterKind::Task || counter.kind == CounterKind::Interrupt)) {
                return CounterId{index};
            }
        }
        return noCounter;
    };
    std::vector<SpanCutShort> spans;
    for (const Crash &crash : crashesInCatalog(session)) {
        std::map<Lane, std::uint8_t> depths;
        for (const CrashSpan &span : crash.spans) {
            if (crash.afterReset || !span.open || !ownsTime(span.kind)) {
                continue;
            }
            const std::string &context = span.kind == CounterKind::Interrupt ? span.name : span.context;
            const Lane lane = context.empty() ? Lane{Lane::Kind::Main, crash.core}
                                              : Lane{Lane::Kind::Context, crash.core, contextNamed(context)};
            const std::uint8_t depth = depths[lane]++;
            const std::optional<CounterId> counter = session.findCounter(span.name);
            if (counter && (context.empty() || lane.owner != noCounter)) {
                const Cycles soFar = session.rate().cycles(span.startedBefore);
                spans.push_back({lane, depth, {crash.at - span.startedBefore, crash.at, 1, soFar, soFar, *counter}});
            }
        }
    }
    return spans;
}

void addOpenSpans(TimelineFrame &frame, const std::vector<TimelineTrack *> &byLane)
{
    const Session &session = frame.session;
    for (const OpenSpan &open : session.status().board->openSpans) {
        if (open.start <= frame.range.to) {
            const Cycles soFar = session.rate().cycles(session.extent().to - open.start);
            grownAt(byLane.at(indexOf(open.lane))->rows, open.depth)
                .push_back({.whole = {open.start, session.extent().to, 1, soFar, soFar, open.counter}, .open = true});
        }
    }
    for (const SpanCutShort &span : spansCutShortOf(session)) {
        const auto track = std::ranges::find(frame.tracks, span.lane, &TimelineTrack::lane);
        std::vector<TimelineBlock> &row = grownAt(track->rows, span.depth);
        std::erase_if(row, [&](const TimelineBlock &block) {
            return block.open && block.whole.start <= span.run.end && block.whole.end >= span.run.end;
        });
        if (span.run.start <= frame.range.to && span.run.end >= frame.range.from) {
            const auto startOf = [](const TimelineBlock &block) { return block.whole.start; };
            row.insert(std::ranges::upper_bound(row, span.run.start, {}, startOf), {.whole = span.run, .open = true});
        }
    }
}

void addSpans(TimelineFrame &frame, const Grid &grid, const ChosenBudgets &budgets)
{
    const Session &session = frame.session;
    const Seconds bucket = grid.width();
    const auto fineEnough = [&](const Extent &extent, double widestRun) {
        return extent.lastEnd - extent.firstEnd <= bucket * widestRun * summaryBuckets;
    };
    const bool judges = !budgets.limits().empty();
    SpanMerger merger(grid);
    frame.trimmed = walkSpans(
        session, grid.range(), [&](const Extent &extent) { return fineEnough(extent, widestSummaryRun); },
        [&](const Summary &summary, const BlockIndex::Step &step) {
            const bool usable = fineEnough(step.extent, widestTrimmedRun);
            if (usable && judges) {
                merger.add(judgedRuns(summary, session.catalog(), budgets));
            } else if (usable) {
                merger.add(summary);
            }
            return usable;
        },
        [&](const Span &span) { merger.add(budgets.judged(span)); },
        Summary::MergedSpans | (judges ? unsigned{Summary::Cells} : 0U));

    std::vector<TimelineTrack *> byLane(frame.tracks.size());
    for (TimelineTrack &track : frame.tracks) {
        byLane[indexOf(track.id)] = &track;
    }
    const auto ownerIs = [&](const Lane &lane, CounterKind kind) {
        return lane.owner != noCounter && session.counter(lane.owner).kind == kind;
    };
    std::vector<std::vector<CoreClaim>> claimsByCore(frame.cores);
    for (const MergedSpanRow &row : merger.rows()) {
        TimelineTrack &track = *byLane.at(indexOf(row.lane));
        grownAt(track.rows, row.depth) = blocksOfRuns(row.runs, bucket);
        const bool taskSlices = track.lane.kind == Lane::Kind::TaskSwitches;
        if (row.depth == 0 && (taskSlices || ownerIs(track.lane, CounterKind::Interrupt))) {
            for (const MergedSpan &run : row.runs) {
                claimsByCore[track.lane.core].push_back({run, row.lane, taskSlices});
            }
        }
    }
    addOpenSpans(frame, byLane);
    for (std::vector<CoreClaim> &claims : claimsByCore) {
        std::ranges::sort(claims, {}, [](const CoreClaim &claim) { return claim.run.start; });
    }
    for (TimelineTrack &track : frame.tracks) {
        // Threads run beside each other, and sequences and latencies have no core to lose.
        if (track.lane.kind != Lane::Kind::Async && track.lane.kind != Lane::Kind::Lost &&
            !ownerIs(track.lane, CounterKind::Thread)) {
            markPreemption(track, claimsByCore[track.lane.core], bucket);
        }
    }
}

void addTypicalCall(TimelineFrame &frame, const Grid &grid, const TypicalCall &typicalCall)
{
    const auto beside = std::ranges::find(frame.tracks, typicalCall.beside, &TimelineTrack::id);
    if (beside == frame.tracks.end() || typicalCall.spans.empty()) {
        return;
    }
    TimelineTrack track{typicalCall.spans.front().lane, beside->lane, true};
    SpanMerger merger(grid);
    for (const Span &span : typicalCall.spans) {
        merger.add(span);
        grownAt(track.rows, span.depth);
    }
    for (const MergedSpanRow &row : merger.rows()) {
        grownAt(track.rows, row.depth) = blocksOfRuns(row.runs, grid.width());
    }
    frame.typicalShift = typicalCall.shift;
    frame.tracks.insert(beside + 1, std::move(track));
}

/// A value holds until its next reading, so a view between two readings still has one to show.
void addEarlierReadings(const Session &session, History &values)
{
    const Seconds from = values.range.from;
    for (HistorySeries &series : values.series) {
        if (!series.points.empty() && series.points.front().at <= from) {
            continue;
        }
        if (const auto latest = latestReading(session, series.counter, {TimeRange::always().from, from})) {
            const Cycles number{latest->number};
            series.points.insert(series.points.begin(), {latest->at, 1, number, number, number});
        }
    }
}

/// The console lines of the range, in time order. Those less than `apart` from each other share a mark. Where there
/// are very many, marks stand for whole blocks of lines, which may reach past the range.
std::vector<LineMark> lineMarksIn(const Session &session, TimeRange range, Seconds apart)
{
    // Lines have no summaries, so beyond this only the index is read.
    constexpr std::size_t maxBlocksRead = 12;
    const Stream<Line> &stream = session.streams().lines;
    const std::uint64_t count = session.status().lines;
    std::vector<Extent> blocks;
    for (const BlockIndex::Step &step : stream.index->plan(count, range, [](const Extent &) { return false; })) {
        blocks.push_back(step.extent);
    }
    if (const Extent &tail = stream.tailExtent; tail.items != 0 && tail.firstItem < count && tail.touches(range)) {
        blocks.push_back(tail);
    }

    std::vector<LineMark> pieces;
    for (const Extent &block : blocks) {
        if (blocks.size() > maxBlocksRead) {
            pieces.push_back({{block.firstEnd, std::min(block.lastEnd, session.extent().to)},
                              std::min(block.items, count - block.firstItem),
                              block.firstItem});
            continue;
        }
        linesOf(session).forEachNumbered(block.firstItem, block.firstItem + block.items,
                                         [&](const Line &line, std::uint64_t number) {
                                             if (line.at >= range.from && line.at <= range.to) {
                                                 pieces.push_back({{line.at, line.at}, 1, number});
                                             }
                                         });
    }
    // A log line carries the board's time, and so may arrive after later text.
    std::ranges::stable_sort(pieces, {}, [](const LineMark &mark) { return mark.when.from; });

    std::vector<LineMark> marks;
    for (const LineMark &piece : pieces) {
        if (marks.empty() || piece.when.from - marks.back().when.to >= apart) {
            marks.push_back(piece);
        } else {
            marks.back().when.to = std::max(marks.back().when.to, piece.when.to);
            marks.back().count += piece.count;
        }
    }
    for (LineMark &mark : marks) {
        if (mark.count == 1) {
            mark.text = readLines(session, mark.first, 1).at(0).text;
        }
    }
    return marks;
}

int placeInCore(const Session &session, const Lane &lane)
{
    switch (lane.kind) {
    case Lane::Kind::TaskSwitches:
        return 0;
    case Lane::Kind::Main:
        return 1;
    case Lane::Kind::Context:
        return lane.owner != noCounter && session.counter(lane.owner).kind == CounterKind::Interrupt ? 2 : 3;
    case Lane::Kind::Async:
        return 4;
    case Lane::Kind::Lost:
        break;
    }
    return 5;
}

/// Gives each task that keeps to one core a row for its states, and a track if it has none.
void addTaskTracks(const Session &session, std::vector<TimelineTrack> &tracks)
{
    std::map<CounterId, std::set<std::uint8_t>> coresOfTask;
    for (const auto &[counter, task] : session.status().board->kernel.tasks) {
        coresOfTask[counter].insert(0);
    }
    for (const Path &path : session.catalog().paths) {
        if (const Lane &lane = tracks.at(indexOf(path.lane)).lane; lane.kind == Lane::Kind::TaskSwitches) {
            coresOfTask[path.counter].insert(lane.core);
        }
    }
    for (const auto &[task, cores] : coresOfTask) {
        if (cores.size() > 1) {
            continue;
        }
        const Lane lane{Lane::Kind::Context, *cores.begin(), task};
        auto track = std::ranges::find(tracks, lane, &TimelineTrack::lane);
        if (track == tracks.end()) {
            track = tracks.insert(track, {static_cast<LaneId>(tracks.size()), lane});
        }
        track->states.emplace();
    }
}

void addStates(TimelineFrame &frame, int columns)
{
    if (std::ranges::none_of(frame.tracks, [](const TimelineTrack &track) { return track.states.has_value(); })) {
        return;
    }
    StateRows rows = makeStateRows(frame.session, frame.range, columns);
    for (TimelineTrack &track : frame.tracks) {
        if (track.states) {
            track.states = std::move(rows.tasks[track.lane.owner]);
        }
    }
    frame.wakeups = std::move(rows.wakeups);
}

/// One track with empty rows per lane. A core's task switches come first, then its main context, interrupts, tasks from
/// the most urgent, sequences and latencies, and its lost spans.
std::vector<TimelineTrack> emptyTracksOf(const Session &session)
{
    const Catalog &catalog = session.catalog();
    std::vector<TimelineTrack> tracks;
    for (std::size_t index = 0; index < catalog.lanes.size(); ++index) {
        const Lane &lane = catalog.lanes[index];
        TimelineTrack track{static_cast<LaneId>(index), lane};
        track.rows.resize(lane.kind == Lane::Kind::Async && lane.owner == noCounter ? 2 : 1);
        tracks.push_back(std::move(track));
    }
    std::vector<std::size_t> rowsOfPath;
    for (const Path &path : catalog.paths) {
        rowsOfPath.push_back(path.parent == noPath ? 1 : rowsOfPath.at(indexOf(path.parent)) + 1);
        auto &rows = tracks.at(indexOf(path.lane)).rows;
        rows.resize(std::max(rows.size(), rowsOfPath.back()));
    }
    addTaskTracks(session, tracks);
    for (const SpanCutShort &span : spansCutShortOf(session)) {
        if (std::ranges::find(tracks, span.lane, &TimelineTrack::lane) == tracks.end()) {
            tracks.push_back({static_cast<LaneId>(tracks.size()), span.lane});
        }
    }
    const std::map<CounterId, KernelTask> &tasks = session.status().board->kernel.tasks;
    std::ranges::stable_sort(tracks, {}, [&](const TimelineTrack &track) {
        const auto task = tasks.find(track.lane.owner);
        return std::tuple(track.lane.core, placeInCore(session, track.lane),
                          task != tasks.end() ? -int{task->second.basePriority} : 1);
    });
    return tracks;
}

} // namespace

TimelineFrame makeTimelineFrame(const Session &session, TimeRange range, int columns, const TypicalCall *typicalCall,
                                const ChosenBudgets &budgets)
{
    TimelineFrame frame{.session = session, .range = range, .tracks = emptyTracksOf(session)};
    frame.cores = frame.tracks.empty() ? 1 : frame.tracks.back().lane.core + 1;
    const Grid grid = Grid::covering(range, columns);
    addSpans(frame, grid, budgets);
    addStates(frame, columns);
    if (typicalCall != nullptr) {
        addTypicalCall(frame, grid, *typicalCall);
    }

    std::vector<CounterId> values = plottedCounters(session);
    values.resize(std::min(values.size(), maxValueTracks));
    frame.values = makeValueHistory(session, values, range, columns / 2);
    addEarlierReadings(session, frame.values);
    for (const auto &end : bootEndsIn(session, range)) {
        if (end->spansMissing) {
            frame.spansMissing.push_back(*end->spansMissing);
        }
    }
    for (const Crash &crash : crashesInCatalog(session)) {
        if (!crash.afterReset && crash.at >= range.from && crash.at <= range.to) {
            frame.crashes.push_back(crash.at);
        }
    }
    frame.lines = lineMarksIn(session, range, grid.width() * narrowestAlone);
    return frame;
}

} // namespace cyclesight
