#include "charts/timeline/timeline_painting.h"

#include "charts/painting/labels.h"
#include "charts/timeline/flags.h"
#include "charts/timeline/mark_painting.h"
#include "charts/timeline/span_painting.h"
#include "charts/timeline/state_painting.h"
#include "charts/timeline/time_ruler.h"
#include "text/system_text.h"
#include "text/timeline_text.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

void paintValueBand(QPainter &painter, const TimelineScene &scene, const Band &band)
{
    const HistorySeries &series = scene.frame.values.series[band.index];
    if (series.points.empty()) {
        return;
    }
    const double low = std::ranges::min(series.points, {}, &HistoryPoint::min).min.count;
    const double high = std::ranges::max(series.points, {}, &HistoryPoint::max).max.count;
    const QRectF plot(scene.scale.area.left(), scene.y(band.top) + 5, scene.scale.area.width(), band.height - 10);
    const auto yOf = [&](Cycles number) {
        return std::round(plot.bottom() - plot.height() * (high > low ? (number.count - low) / (high - low) : 0.5));
    };
    const QColor colour = scene.theme.counterColour(series.counter);
    const QColor fill = scene.theme.tinted(colour, 0.13);
    for (std::size_t index = 0; index < series.points.size(); ++index) {
        const HistoryPoint &point = series.points[index];
        const HistoryPoint *next = index + 1 < series.points.size() ? &series.points[index + 1] : nullptr;
        const Seconds until = next == nullptr ? scene.frame.session.extent().to : next->afterGap ? point.at : next->at;
        const double level = yOf(point.mean);
        const QRectF held = scene.scale.box({point.at, until}, level, 1);
        painter.fillRect(held.adjusted(0, 0, 0, plot.bottom() + 3 - level), fill);
        painter.fillRect(held, colour);
        const double before = index == 0 || point.afterGap ? level : yOf(series.points[index - 1].mean);
        const double top = std::min(yOf(point.max), before);
        painter.fillRect(QRectF(held.left(), top, 1, std::max(yOf(point.min), before) - top + 1), colour);
    }
}

void paintConsoleBand(QPainter &painter, const TimelineScene &scene, const Band &band)
{
    const std::vector<LineMark> &lines = scene.frame.lines;
    const double top = scene.y(band.rowTop(0)) + 1;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const LineMark &mark = lines[index];
        QRectF box = scene.scale.box(mark.when, top, spanRowHeight - 2);
        const bool wide = box.width() > 4;
        box.setWidth(std::max(box.width(), 2.0));
        painter.fillRect(box, wide ? scene.theme.tinted(scene.theme.neutral, 0.35) : scene.theme.neutral);

        const double next =
            index + 1 < lines.size() ? scene.scale.x(lines[index + 1].when.from) : scene.scale.area.right();
        QRectF room(box.right() + 5, top, next - box.right() - 10, box.height());
        const QRectF before(scene.scale.area.left(), top, box.left() - 5 - scene.scale.area.left(), box.height());
        const bool leftOfIt = lines.size() == 1 && before.width() > 2 * room.width();
        room = leftOfIt ? before : room;
        if (!wide && room.width() < 50) {
            continue;
        }
        const QString text =
            mark.count == 1 ? QString::fromStdString(mark.text) : QObject::tr("%1 lines").arg(countText({mark.count}));
        if (wide) {
            drawBadge(painter, scene, box, text);
        } else {
            drawLabel(painter, room, text, smallFont(), scene.theme.dimText, leftOfIt ? Qt::AlignRight : Qt::AlignLeft);
        }
    }
}

void paintRuler(QPainter &painter, const TimelineScene &scene)
{
    const QRectF &area = scene.scale.area;
    const TimeRuler ruler = rulerOf(scene.scale, scene.frame.session.rate(), scene.unit);
    const QRectF row(0, flagRowHeight, area.left() - 8, area.top() - flagRowHeight);
    drawLabel(painter, row, ruler.origin, labelFont(), scene.theme.text, Qt::AlignRight);
    for (const Tick &tick : ruler.ticks) {
        const double x = std::floor(area.left() + tick.position * area.width());
        painter.fillRect(QRectF(x, area.top(), 1, area.height()), scene.theme.grid);
        painter.fillRect(QRectF(x, row.top() + 4, 1, row.height() - 4), scene.theme.border);
        if (const double width = textWidth(smallFont(), tick.label); x + 5 + width <= area.right()) {
            drawLabel(painter, {x + 5, row.top(), width, row.height()}, tick.label, smallFont(), scene.theme.dimText);
        }
    }
    painter.fillRect(QRectF(0, area.top() - 1, area.right(), 1), scene.theme.border);
}

void paintBandName(QPainter &painter, const TimelineScene &scene, const Band &band)
{
    const Theme &theme = scene.theme;
    QRectF row(20, scene.y(band.contentTop()), timelineNamesWidth - 26,
               band.hasStates ? stateRowHeight : spanRowHeight);
    const auto draw = [&](const QString &name, const QColor &textColour) {
        drawLabel(painter, row, fittedNames({name}, labelFont(), row.width()).constFirst(), labelFont(), textColour);
    };
    if (band.kind == Band::Kind::CoreHeading) {
        const QRectF heading(0, scene.y(band.top), scene.scale.area.right(), band.height - 1);
        painter.fillRect(heading, theme.tinted(theme.text, 0.05));
        drawLabel(painter, heading.adjusted(8, 0, 0, 0), QObject::tr("Core %1").arg(band.index), strongFont(),
                  theme.text);
    } else if (band.kind == Band::Kind::Console) {
        draw(QObject::tr("Console"), theme.dimText);
    } else if (band.kind == Band::Kind::Value) {
        const HistorySeries &series = scene.frame.values.series[band.index];
        row.translate(0, -4);
        draw(scene.nameOf(series.counter), theme.text);
        if (!series.points.empty()) {
            const auto text = [&](Cycles number) {
                return readingText({number.count}, scene.frame.session.counter(series.counter).kind);
            };
            QStringList ends{text(std::ranges::min(series.points, {}, &HistoryPoint::min).min),
                             text(std::ranges::max(series.points, {}, &HistoryPoint::max).max)};
            ends.removeDuplicates();
            drawLabel(painter, row.translated(0, 15), ends.join(" – "), smallFont(), theme.dimText);
        }
    } else {
        const TimelineTrack &track = scene.frame.tracks[band.index];
        draw(trackName(scene.frame.session, track),
             track.typical || track.lane.kind == Lane::Kind::Lost ? theme.dimText : theme.text);
        if (band.rows + (band.hasStates ? 1 : 0) > 1) {
            const std::map<CounterId, KernelTask> &tasks = scene.frame.session.status().board->kernel.tasks;
            const auto task = tasks.find(track.lane.owner);
            // The core's heading may have scrolled out of sight.
            QStringList role{task != tasks.end() && band.hasStates
                                 ? QObject::tr("priority %1").arg(task->second.basePriority)
                                 : trackRole(scene.frame.session, track),
                             scene.frame.cores > 1 ? QObject::tr("core %1").arg(track.lane.core) : QString()};
            role.removeAll(QString());
            drawLabel(painter, row.translated(0, 16), role.join(", "), smallFont(), theme.dimText);
        }
        if (track.rows.size() > 1 && !track.typical) {
            const QPointF centre(11, row.center().y());
            const QPolygonF arrow =
                band.rows == 1 ? QPolygonF{{{-2, -4}, {2, 0}, {-2, 4}}} : QPolygonF{{{-4, -2}, {0, 2}, {4, -2}}};
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(theme.dimText, 1.3));
            painter.drawPolyline(arrow.translated(centre));
            painter.setRenderHint(QPainter::Antialiasing, false);
        }
    }
}

std::span<const Band> bandsInView(const TimelineScene &scene)
{
    return bandsBetween(scene.bands, scene.scrolled, scene.scrolled + scene.scale.area.height());
}

/// From the left edge up to `right`.
void paintBandBackground(QPainter &painter, const TimelineScene &scene, const Band &band, double right)
{
    const QRectF strip(0, scene.y(band.top), right, band.height);
    if (band.kind == Band::Kind::Track && scene.frame.tracks[band.index].typical) {
        painter.fillRect(strip, translucent(scene.theme.text, 0.04));
    }
    painter.fillRect(QRectF(0, strip.bottom() - 1, strip.width(), 1), scene.theme.grid);
}

void paintBands(QPainter &painter, const TimelineScene &scene)
{
    for (const Band &band : bandsInView(scene)) {
        paintBandBackground(painter, scene, band, scene.scale.area.right());
        if (band.kind == Band::Kind::Track) {
            paintStateRow(painter, scene, band);
            paintSpanBand(painter, scene, band);
        } else if (band.kind == Band::Kind::Value) {
            paintValueBand(painter, scene, band);
        } else if (band.kind == Band::Kind::Console) {
            paintConsoleBand(painter, scene, band);
        }
    }
}

/// Qt's SVG files have no clipping, so this first covers what reaches past the sides of the tracks.
void paintBandNames(QPainter &painter, const TimelineScene &scene)
{
    constexpr double widestOverhang = 60;
    const QRectF &area = scene.scale.area;
    painter.setClipRect(QRectF(0, area.top(), area.right(), area.height()));
    painter.fillRect(QRectF(0, area.top(), area.left(), area.height()), scene.theme.panel);
    painter.fillRect(QRectF(area.right() + 1, area.top(), widestOverhang, area.height()), scene.theme.panel);
    for (const Band &band : bandsInView(scene)) {
        paintBandBackground(painter, scene, band, area.left());
        paintBandName(painter, scene, band);
    }
}

} // namespace

void paintTimeline(QPainter &painter, const TimelineScene &scene)
{
    const QRectF &area = scene.scale.area;
    painter.save();
    paintRuler(painter, scene);
    painter.setClipRect(QRectF(area.left(), 0, area.width() + 1, area.bottom()));
    paintReboots(painter, scene);
    painter.setClipRect(area);
    paintMissingData(painter, scene);
    paintBands(painter, scene);
    paintWakeups(painter, scene);
    if (scene.marks.span) {
        paintSelectedSpan(painter, scene, *scene.marks.span);
    }
    painter.setClipRect(QRectF(area.left(), 0, area.width() + 1, area.bottom()));
    paintMarks(painter, scene);
    paintBandNames(painter, scene);
    painter.restore();
}

} // namespace cyclesight
