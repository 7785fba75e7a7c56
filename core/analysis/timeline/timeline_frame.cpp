#include "analysis/timeline/timeline_frame.h"

#include "analysis/system/system.h"
#include "analysis/timeline/line_marks.h"
#include "analysis/timeline/span_walk.h"
#include "analysis/timeline/timeline_tracks.h"
#include "store/summary/run_merger.h"

namespace cyclesight {
namespace {

/// In buckets of the frame's grid: a narrower span joins a crowd, if one is as near.
constexpr double narrowestAlone = 2;
/// A summary stands for its spans while its runs are no wider than this; for trimmed spans, far longer.
constexpr double widestSummaryRun = 2;
constexpr double widestTrimmedRun = 64;

constexpr std::size_t maxValueTracks = 16;

void joinRun(Run &whole, const Run &run)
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

std::vector<TimelineBlock> blocksOfRuns(const std::vector<Run> &runs, Seconds bucket)
{
    const Seconds narrow = bucket * narrowestAlone;
    std::vector<TimelineBlock> blocks;
    bool crowdGoesOn = false;
    for (const Run &run : runs) {
        const bool crowded = run.count > 1 || run.end - run.start < narrow;
        if (crowded && crowdGoesOn && run.start - blocks.back().whole.end < narrow) {
            TimelineBlock &crowd = blocks.back();
            if (crowd.slices.empty()) {
                crowd.slices.push_back(crowd.whole);
            }
            crowd.slices.push_back(run);
            joinRun(crowd.whole, run);
        } else {
            blocks.push_back({run, run.count > 1 ? std::vector{run} : std::vector<Run>()});
        }
        crowdGoesOn = crowded;
    }
    return blocks;
}

/// An interrupt's span or a task's turn, and so a claim on the core.
struct CoreClaim {
    Run run;
    LaneId lane{};
    bool turn = false;
};

void markPreemption(TimelineTrack &track, const std::vector<CoreClaim> &claims, Seconds bucket)
{
    for (std::vector<TimelineBlock> &row : track.rows) {
        for (TimelineBlock &block : row) {
            const Run &span = block.whole;
            if (span.count != 1 || span.end - span.start < bucket * narrowestAlone) {
                continue;
            }
            auto claim =
                std::ranges::lower_bound(claims, span.start, {}, [](const auto &each) { return each.run.start; });
            for (; claim != claims.end() && claim->run.start < span.end; ++claim) {
                // A crowd of turns may hold the task's own.
                const bool ownTurn = claim->turn && (claim->run.count > 1 || claim->run.counter == track.lane.owner);
                if (claim->lane != track.id && claim->run.end <= span.end && !ownTurn) {
                    block.preempted.push_back(claim->run);
                }
            }
        }
    }
}

void addSpans(TimelineFrame &frame, const Grid &grid)
{
    const Session &session = frame.session;
    const Seconds bucket = grid.width();
    const auto fineEnough = [&](const Extent &extent, double widestRun) {
        return extent.lastEnd - extent.firstEnd <= bucket * widestRun * summaryBuckets;
    };
    RunMerger merger(grid);
    frame.trimmed = walkSpans(
        session, grid.range(), [&](const Extent &extent) { return fineEnough(extent, widestSummaryRun); },
        [&](const Summary &summary, const BlockIndex::Step &step) {
            const bool usable = fineEnough(step.extent, widestTrimmedRun);
            if (usable) {
                merger.add(summary);
            }
            return usable;
        },
        [&](const Span &span) { merger.add(span); }, Summary::Runs);

    std::vector<TimelineTrack *> byLane(frame.tracks.size());
    for (TimelineTrack &track : frame.tracks) {
        byLane[indexOf(track.id)] = &track;
    }
    const auto ownerIs = [&](const Lane &lane, CounterKind kind) {
        return lane.owner != noCounter && session.counter(lane.owner).kind == kind;
    };
    std::vector<std::vector<CoreClaim>> claimsByCore(frame.cores);
    for (const RunRow &row : merger.rows()) {
        TimelineTrack &track = *byLane.at(indexOf(row.lane));
        grownAt(track.rows, row.depth) = blocksOfRuns(row.runs, bucket);
        const bool turns = track.lane.kind == Lane::Kind::Turns;
        if (row.depth == 0 && (turns || ownerIs(track.lane, CounterKind::Interrupt))) {
            for (const Run &run : row.runs) {
                claimsByCore[track.lane.core].push_back({run, row.lane, turns});
            }
        }
    }
    for (const OpenSpan &open : session.status().board->openSpans) {
        if (open.start <= frame.range.to) {
            const Cycles soFar = session.rate().cycles(session.extent().to - open.start);
            grownAt(byLane.at(indexOf(open.lane))->rows, open.depth)
                .push_back({.whole = {open.start, session.extent().to, 1, soFar, soFar, open.counter}, .open = true});
        }
    }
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
    RunMerger merger(grid);
    for (const Span &span : typicalCall.spans) {
        merger.add(span);
        grownAt(track.rows, span.depth);
    }
    for (const RunRow &row : merger.rows()) {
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

} // namespace

TimelineFrame makeTimelineFrame(const Session &session, TimeRange range, int columns, const TypicalCall *typicalCall)
{
    TimelineFrame frame{.session = session, .range = range, .tracks = emptyTracksOf(session)};
    frame.cores = frame.tracks.empty() ? 1 : frame.tracks.back().lane.core + 1;
    const Grid grid = Grid::covering(range, columns);
    addSpans(frame, grid);
    if (typicalCall != nullptr) {
        addTypicalCall(frame, grid, *typicalCall);
    }

    std::vector<CounterId> values = plottedCounters(session);
    values.resize(std::min(values.size(), maxValueTracks));
    frame.values = makeValueHistory(session, values, range, columns / 2);
    addEarlierReadings(session, frame.values);
    frame.lines = lineMarksIn(session, range, grid.width() * narrowestAlone);
    return frame;
}

} // namespace cyclesight
