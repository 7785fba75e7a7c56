#include "analysis/system/system.h"
#include "analysis/timeline/worst_moments.h"
#include "charts/plots/axis_scale.h"
#include "gui/timeline/timeline_scene.h"
#include "text/wall_clock.h"

namespace cyclesight {
namespace {

Readout readoutOfBlock(const TimelineScene &scene, const TimelineHit &hit)
{
    const Run &whole = hit.block->whole;
    const Run &run = *hit.run;
    Readout readout;
    if (hit.track->lane.kind == Lane::Kind::Lost) {
        readout.heading = TimelineWording::tr("Spans did not arrive here; the totals still count them");
        readout.rows.push_back({{}, TimelineWording::tr("Lost for"), scene.text(whole.busy)});
        return readout;
    }
    if (whole.count > 1) {
        readout.heading = TimelineWording::tr("%1 spans").arg(countText({whole.count}));
        readout.rows.push_back({run.counter, scene.nameOf(run.counter), scene.text(run.longest),
                                TimelineWording::tr("longest here"), true});
    } else {
        readout.heading = scene.nameOf(run.counter);
        const Seconds start = run.start - (hit.track->typical ? scene.frame.twinShift : Seconds{});
        readout.rows.push_back({{},
                                hit.block->open ? TimelineWording::tr("Open for") : TimelineWording::tr("Elapsed"),
                                scene.text(run.longest),
                                {},
                                true});
        readout.rows.push_back({{}, TimelineWording::tr("Start"), momentInView(start, scene.scale.view)});
    }
    if (run.missed) {
        readout.rows.push_back({{}, TimelineWording::tr("Budget"), TimelineWording::tr("missed")});
    }
    return readout;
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

Readout timelineReadout(const TimelineScene &scene, QPointF point)
{
    const QRectF &area = scene.scale.area;
    const Seconds moment = scene.scale.moment(point.x());
    const TimelineHit hit = scene.hit(point);
    if (point.x() < area.left()) {
        if (hit.track != nullptr && hit.track->typical) {
            return {TimelineWording::tr("A typical call, moved to where the selected one started, or was due")};
        }
        return hit.track != nullptr ? Readout{(hit.track->role + ' ' + hit.track->name).trimmed()} : Readout{};
    }
    Readout readout;
    if (point.y() < area.top()) {
        readout.heading = momentInView(moment, scene.scale.view);
        if (const QString clock = wallClockText(scene.frame.session, moment); !clock.isEmpty()) {
            readout.rows.push_back({{}, TimelineWording::tr("Wall clock"), clock});
        }
        readout.rows.push_back({{}, TimelineWording::tr("Drag here to measure")});
        readout.cursor = QLineF(point.x(), area.top(), point.x(), area.bottom());
    } else if (hit.block != nullptr) {
        readout = readoutOfBlock(scene, hit);
    } else if (hit.line != nullptr) {
        constexpr qsizetype longestShown = 400;
        readout.heading = hit.line->count == 1 ? QString::fromStdString(hit.line->text).left(longestShown)
                                               : TimelineWording::tr("%1 lines").arg(countText({hit.line->count}));
        readout.rows.push_back({{}, TimelineWording::tr("At"), momentInView(hit.line->when.from, scene.scale.view)});
    } else if (hit.band != nullptr && hit.band->kind == Band::Kind::Value) {
        readout = readoutOfValue(scene, scene.frame.values.series[hit.band->index], moment);
    }
    return readout;
}

} // namespace cyclesight
