#include "charts/timeline/timeline_picture.h"

#include "charts/model/axis_scale.h"
#include "charts/timeline/timeline_painting.h"

#include <QObject>

#include <algorithm>

namespace cyclesight {
namespace {

/// The chart's heading and margins.
constexpr double heightAroundTimeline = 44;

bool isEventful(const TimelineTrack &track)
{
    const auto isActive = [](const StateBlock &block) {
        return block.running + block.ready > 0 || (block.state && block.state->holder != noCounter);
    };
    return !track.rows.empty() || (track.states && std::ranges::any_of(*track.states, isActive));
}

void dropQuietTracks(TimelineFrame &frame)
{
    for (TimelineTrack &track : frame.tracks) {
        while (!track.rows.empty() && track.rows.back().empty()) {
            track.rows.pop_back();
        }
    }
    std::erase_if(frame.tracks, [](const TimelineTrack &track) { return !isEventful(track); });
    frame.values.series.clear();
}

} // namespace

TimelinePicture describeTimeline(TimelineFrame frame, TimelineMarks marks, TimeUnit unit,
                                 const std::set<LaneId> &folded)
{
    std::vector<Band> bands = layOutBands(frame, folded);
    const double lanesHeight = bands.empty() ? 0 : bands.back().top + bands.back().height;
    ChartDescription chart{.title = QObject::tr("Timeline"),
                           .caption = QObject::tr("%1 from %2")
                                          .arg(secondsText(frame.range.length()),
                                               momentInView(std::max(frame.range.from, Seconds{}), frame.range))};
    chart.content = Drawing{std::make_shared<const Drawing::Paint>(
        [frame = std::move(frame), bands = std::move(bands), marks = std::move(marks),
         unit](QPainter &painter, const QSizeF &size, const Theme &theme) {
            const QRectF area = QRectF(QPointF(), size).adjusted(timelineNamesWidth, timelineRulerHeight, 0, 0);
            if (frame.range.length() > Seconds{} && area.isValid()) {
                paintTimeline(painter, {frame, bands, marks, theme, {frame.range, area}, 0, unit});
            }
        })};
    return {std::move(chart), static_cast<int>(lanesHeight + timelineRulerHeight + heightAroundTimeline)};
}

TimelinePicture describeSpanInTimeline(const Session &session, const Span &span, int width, TimeUnit unit,
                                       const ChosenBudgets &budgets)
{
    const Inspection inspection = inspectSpan(session, span);
    const std::optional<LateStart> &late = inspection.explanation.lateStart;
    TimelineFrame frame =
        makeTimelineFrame(session, viewFraming(rangeOfInspection(inspection, session.rate()), session.rate()), width,
                          inspection.typicalCall ? &*inspection.typicalCall : nullptr, budgets);
    dropQuietTracks(frame);
    return describeTimeline(std::move(frame),
                            {span, late ? std::optional(TimeRange{late->due, span.start}) : std::nullopt}, unit);
}

TimelinePicture describeCrashInTimeline(const Session &session, const Crash &crash, int width, TimeUnit unit)
{
    // An open span may be as old as the boot.
    const auto oldest = std::ranges::find(crash.spans, false, &CrashSpan::open);
    const Seconds before = oldest != crash.spans.end() ? oldest->startedBefore : Seconds(0.001);
    TimelineFrame frame = makeTimelineFrame(session, viewFraming({crash.at - before, crash.at}, session.rate()), width);
    dropQuietTracks(frame);
    return describeTimeline(std::move(frame), {}, unit);
}

TimeRange rangeOfInspection(const Inspection &inspection, const ClockRate &rate)
{
    const std::optional<LateStart> &late = inspection.explanation.lateStart;
    return {late ? late->due - rate.seconds(late->period) : inspection.span.start, inspection.span.end};
}

} // namespace cyclesight
