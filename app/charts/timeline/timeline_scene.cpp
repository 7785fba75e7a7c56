#include "charts/timeline/timeline_scene.h"

#include "charts/model/axis_scale.h"
#include "text/state_text.h"
#include "text/system_text.h"
#include "text/timeline_text.h"
#include "text/wall_clock.h"

#include <QObject>

#include <algorithm>
#include <functional>

namespace cyclesight {
namespace {

constexpr double coreHeadingHeight = 22;
constexpr double valueBandHeight = 36;
constexpr double reachPixels = 4;

/// The nearest of the items that are within reach of `x`; those that are `preferred` go before the others.
template <typename Item, typename RangeOf, typename Preferred>
const Item *nearestItem(const std::vector<Item> &items, const TimeScale &scale, double x, RangeOf rangeOf,
                        Preferred preferred)
{
    const Item *nearest = nullptr;
    double least = reachPixels;
    for (const Item &item : items) {
        const TimeRange range = rangeOf(item);
        const double distance = std::max({scale.x(range.from) - x, x - scale.x(range.to), 0.0});
        const double weighed = preferred(item) ? distance - 2 * reachPixels : distance;
        if (distance <= reachPixels && weighed < least) {
            least = weighed;
            nearest = &item;
        }
    }
    return nearest;
}

Readout readoutOfBlock(const TimelineScene &scene, const TimelineHit &hit)
{
    const MergedSpan &whole = hit.block->whole;
    const MergedSpan &run = *hit.run;
    Readout readout;
    if (hit.track->lane.kind == Lane::Kind::Lost) {
        readout.heading = QObject::tr("Spans did not arrive here; the totals still count them");
        readout.rows.push_back({{}, QObject::tr("Lost for"), scene.text(whole.busy)});
        return readout;
    }
    if (whole.count > 1) {
        readout.heading = QObject::tr("%1 spans").arg(countText({whole.count}));
        readout.rows.push_back(
            {run.counter, scene.nameOf(run.counter), scene.text(run.longest), QObject::tr("longest here"), true});
    } else {
        readout.heading = scene.nameOf(run.counter);
        const Seconds start = run.start - (hit.track->typical ? scene.frame.typicalShift : Seconds{});
        readout.rows.push_back({{},
                                hit.block->open ? QObject::tr("Open for") : QObject::tr("Elapsed"),
                                scene.text(run.longest),
                                {},
                                true});
        readout.rows.push_back({{}, QObject::tr("Start"), momentInView(start, scene.scale.view)});
    }
    if (run.missed) {
        readout.rows.push_back({{}, QObject::tr("Budget"), QObject::tr("missed")});
    }
    return readout;
}

Readout readoutOfState(const TimelineScene &scene, const TimelineHit &hit)
{
    const Session &session = scene.frame.session;
    const StateBlock &block = *hit.state;
    const CounterId task = hit.track->lane.owner;
    if (!block.state) {
        Readout readout{QObject::tr("%1, over %2").arg(scene.nameOf(task), secondsText(block.time.length()))};
        for (const auto &[label, share] :
             {std::pair(QObject::tr("Running"), block.running), std::pair(QObject::tr("Ready"), block.ready),
              std::pair(QObject::tr("Blocked"), block.blocked)}) {
            if (share > 0) {
                readout.rows.push_back({{}, label, shareText({share, block.estimated})});
            }
        }
        return readout;
    }
    const TaskStateInterval &state = *block.state;
    Readout readout{QObject::tr("%1: %2").arg(scene.nameOf(task), stateIntervalText(session, state))};
    // The states beyond the range are not all read.
    const bool whole = state.time.from > scene.frame.range.from && state.time.to < scene.frame.range.to &&
                       state.time.to < session.extent().to && state.time == block.time;
    readout.rows.push_back({{},
                            whole ? QObject::tr("For") : QObject::tr("For at least"),
                            scene.text(session.rate().cycles(state.time.length())),
                            {},
                            true});
    readout.rows.push_back({{}, QObject::tr("From"), momentInView(state.time.from, scene.scale.view)});
    const Seconds wokenAt = state.phase == TaskPhase::Blocked ? state.time.to : state.time.from;
    const auto wakeup = std::ranges::find_if(
        scene.frame.wakeups, [&](const Wakeup &each) { return each.woken == task && each.at == wokenAt; });
    if (wakeup != scene.frame.wakeups.end()) {
        readout.rows.push_back({{}, QObject::tr("Woken by"), wakerText(session, *wakeup)});
    }
    return readout;
}

std::vector<Readout::Row> priorityRows(const Session &session, CounterId counter)
{
    const std::map<CounterId, KernelTask> &tasks = session.status().board->kernel.tasks;
    const auto task = tasks.find(counter);
    if (task == tasks.end()) {
        return {};
    }
    return {{{}, QObject::tr("Priority"), QString::number(task->second.basePriority)}};
}

Readout readoutOfValue(const TimelineScene &scene, const HistorySeries &series, Seconds moment)
{
    const auto after = std::ranges::upper_bound(series.points, moment, {}, &HistoryPoint::at);
    if (after == series.points.begin()) {
        return {};
    }
    const HistoryPoint &point = *std::prev(after);
    const auto text = [&](Cycles number) {
        return readingText({number.count}, scene.frame.session.counter(series.counter).kind);
    };
    const QString spread = point.min == point.max ? QString() : text(point.min) + " – " + text(point.max);
    return {momentInView(point.at, scene.scale.view),
            {{series.counter, scene.nameOf(series.counter), text(point.mean), spread}}};
}

} // namespace

std::vector<Band> layOutBands(const TimelineFrame &frame, const std::set<LaneId> &folded)
{
    std::vector<Band> bands;
    const auto add = [&](Band::Kind kind, std::size_t index, double height, std::size_t rows = 0) {
        bands.push_back({kind, index, bands.empty() ? 0 : bands.back().top + bands.back().height, height, rows});
    };
    for (std::size_t index = 0; index < frame.tracks.size(); ++index) {
        const TimelineTrack &track = frame.tracks[index];
        if (frame.cores > 1 && (index == 0 || frame.tracks[index - 1].lane.core != track.lane.core)) {
            add(Band::Kind::CoreHeading, track.lane.core, coreHeadingHeight);
        }
        const std::size_t rows =
            folded.contains(track.id) ? std::min<std::size_t>(track.rows.size(), 1) : track.rows.size();
        const double statesHeight = track.states ? stateRowHeight : 0;
        add(Band::Kind::Track, index, statesHeight + spanRowHeight * static_cast<double>(rows) + 2 * bandPadding, rows);
        bands.back().hasStates = track.states.has_value();
    }
    if (frame.session.status().lines != 0) {
        add(Band::Kind::Console, 0, spanRowHeight + 2 * bandPadding);
    }
    for (std::size_t index = 0; index < frame.values.series.size(); ++index) {
        add(Band::Kind::Value, index, valueBandHeight);
    }
    return bands;
}

std::span<const Band> bandsBetween(const std::vector<Band> &bands, double top, double bottom)
{
    const auto first =
        std::ranges::upper_bound(bands, top, {}, [](const Band &band) { return band.top + band.height; });
    return {first, std::ranges::upper_bound(first, bands.end(), bottom, {}, &Band::top)};
}

LaneBands bandsOfLane(const TimelineFrame &frame, const std::vector<Band> &bands, LaneId lane)
{
    const auto band = std::ranges::find_if(
        bands, [&](const Band &each) { return each.kind == Band::Kind::Track && frame.tracks[each.index].id == lane; });
    if (band == bands.end()) {
        return {};
    }
    const bool hasTypical = band->index + 1 < frame.tracks.size() && frame.tracks[band->index + 1].typical;
    return {&*band, hasTypical ? &*std::next(band) : nullptr};
}

TimelineHit hitAt(const TimelineFrame &frame, const std::vector<Band> &bands, const TimeScale &scale, QPointF point)
{
    const std::span<const Band> found = bandsBetween(bands, point.y(), point.y());
    if (found.empty()) {
        return {};
    }
    const Band *band = &found.front();
    TimelineHit hit{band};
    if (band->kind == Band::Kind::Track) {
        hit.track = &frame.tracks[band->index];
    }
    if (point.x() < scale.area.left()) {
        return hit;
    }
    const auto never = [](const auto &) { return false; };
    if (band->kind == Band::Kind::Console) {
        hit.line = nearestItem(frame.lines, scale, point.x(), std::mem_fn(&LineMark::when), never);
    } else if (hit.track != nullptr && hit.track->states && (band->rows == 0 || point.y() < band->rowTop(0))) {
        hit.state = nearestItem(*hit.track->states, scale, point.x(), std::mem_fn(&StateBlock::time), never);
    } else if (hit.track != nullptr) {
        const auto rangeOfRun = [](const MergedSpan &run) { return TimeRange{run.start, run.end}; };
        const double row = (point.y() - band->rowTop(0)) / spanRowHeight;
        hit.depth = static_cast<std::uint8_t>(std::clamp(row, 0.0, static_cast<double>(band->rows - 1)));
        hit.block = nearestItem(
            hit.track->rows[hit.depth], scale, point.x(),
            [&](const TimelineBlock &block) { return rangeOfRun(block.whole); }, never);
        if (hit.block != nullptr) {
            const MergedSpan *slice =
                nearestItem(hit.block->slices, scale, point.x(), rangeOfRun, std::mem_fn(&MergedSpan::missed));
            hit.run = slice != nullptr ? slice : &hit.block->whole;
        }
    }
    return hit;
}

Seconds snappedMoment(const TimelineFrame &frame, const TimeScale &scale, double x)
{
    const Seconds pointed = scale.moment(x);
    const ClockRate &rate = frame.session.rate();
    Seconds snapped = rate.seconds({std::round(rate.cycles(pointed).count)});
    Seconds least = scale.time(reachPixels + 2);
    const auto consider = [&](Seconds edge) {
        if (abs(edge - pointed) < least) {
            least = abs(edge - pointed);
            snapped = edge;
        }
    };
    for (const Wakeup &wakeup : frame.wakeups) {
        consider(wakeup.at);
    }
    for (const TimelineTrack &track : frame.tracks) {
        for (const std::vector<TimelineBlock> &row : track.rows) {
            for (const TimelineBlock &block : row) {
                if (block.slices.empty()) {
                    consider(block.whole.start);
                    consider(block.whole.end);
                }
            }
        }
    }
    return snapped;
}

Readout timelineReadout(const TimelineScene &scene, QPointF point)
{
    const QRectF &area = scene.scale.area;
    const Seconds moment = scene.scale.moment(point.x());
    const TimelineHit hit = scene.hit(point);
    if (point.x() < area.left()) {
        if (hit.track == nullptr) {
            return {};
        }
        if (hit.track->typical) {
            return {QObject::tr("A typical call, moved to where the selected one started, or was due")};
        }

        const Session &session = scene.frame.session;
        return {(trackRole(session, *hit.track) + ' ' + trackName(session, *hit.track)).trimmed(),
                priorityRows(session, hit.track->lane.owner)};
    }
    Readout readout;
    if (point.y() < area.top()) {
        readout.heading = momentInView(moment, scene.scale.view);
        if (const QString clock = wallClockText(scene.frame.session, moment); !clock.isEmpty()) {
            readout.rows.push_back({{}, QObject::tr("Wall clock"), clock});
        }
        readout.rows.push_back({{}, QObject::tr("Drag here to measure")});
        readout.cursor = QLineF(point.x(), area.top(), point.x(), area.bottom());
    } else if (hit.block != nullptr) {
        readout = readoutOfBlock(scene, hit);
    } else if (hit.state != nullptr) {
        readout = readoutOfState(scene, hit);
    } else if (hit.line != nullptr) {
        constexpr qsizetype longestShown = 400;
        readout.heading = hit.line->count == 1 ? QString::fromStdString(hit.line->text).left(longestShown)
                                               : QObject::tr("%1 lines").arg(countText({hit.line->count}));
        readout.rows.push_back({{}, QObject::tr("At"), momentInView(hit.line->when.from, scene.scale.view)});
    } else if (hit.band != nullptr && hit.band->kind == Band::Kind::Value) {
        readout = readoutOfValue(scene, scene.frame.values.series[hit.band->index], moment);
    }
    return readout;
}

} // namespace cyclesight
