#include "analysis/timeline/timeline_frame.h"

#include "analysis/stats/boot_end.h"
#include "analysis/system/system.h"
#include "analysis/timeline/crash_spans.h"
#include "analysis/timeline/line_marks.h"
#include "analysis/timeline/span_rows.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace cyclesight {
namespace {

constexpr std::size_t maxValueTracks = 16;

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
