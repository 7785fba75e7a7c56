#include "analysis/timeline/span_rows.h"

#include "analysis/spans/span_walk.h"
#include "analysis/timeline/crash_spans.h"
#include "store/summary/span_merger.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace cyclesight {
namespace {

/// A summary stands for its spans while its merged spans are no wider than this; for trimmed spans, far longer.
constexpr double widestSummaryRun = 2;
constexpr double widestTrimmedRun = 64;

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

} // namespace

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

} // namespace cyclesight
