#include "charts/timeline/timeline_painting.h"

#include "charts/painting/labels.h"
#include "charts/timeline/state_painting.h"
#include "charts/timeline/time_ruler.h"
#include "text/system_text.h"
#include "text/timeline_text.h"

#include <QImage>
#include <QObject>

#include <algorithm>
#include <array>
#include <cmath>

namespace cyclesight {
namespace {

constexpr double flagRowHeight = 18;
constexpr double barHeight = spanRowHeight - 2;
constexpr double narrowestBar = 5;
constexpr double narrowestLabelledBar = 30;

void drawFlag(QPainter &painter, const QRectF &box, const QString &text, const QColor &fill, const QColor &textColour)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 3, 3);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (box.width() > 24) {
        drawLabel(painter, box.adjusted(5, 0, -5, 0), text, smallFont(), textColour);
    }
}

/// A few words on a rounded background, centred in the visible part of the box. Draws nothing if they do not fit.
void drawBadge(QPainter &painter, const TimelineScene &scene, const QRectF &box, const QString &text)
{
    const double left = std::max(box.left(), scene.scale.area.left());
    const double right = std::min(box.right(), scene.scale.area.right());
    if (const double width = textWidth(smallFont(), text) + 10; width + 8 <= right - left) {
        const QRectF badge(std::round((left + right - width) / 2), std::round(box.center().y() - 7.5), width, 15);
        drawFlag(painter, badge, text, translucent(scene.theme.panel, 0.86), scene.theme.text);
    }
}

QRectF boxOfRun(const TimelineScene &scene, const MergedSpan &run, double top)
{
    return scene.scale.box({run.start, run.end}, top, barHeight);
}

/// How much of the box's time the run's spans took, from 0 to 1.
double densityOfRun(const TimelineScene &scene, const MergedSpan &run)
{
    const Seconds drawn = std::max(run.end - run.start, scene.scale.time(1));
    return std::min(scene.frame.session.rate().seconds(run.busy) / drawn, 1.0);
}

void paintBarLabel(QPainter &painter, const TimelineScene &scene, const TimelineBlock &block, const QRectF &box)
{
    QRectF room = box.intersected(scene.scale.area.adjusted(0, -1e4, 0, 1e4)).adjusted(5, 0, -4, -1);
    if (room.width() + 9 < narrowestLabelledBar) {
        return;
    }
    QString name = scene.nameOf(block.whole.counter);
    const QString length = scene.text(block.whole.longest);
    const QString figure = block.open           ? QObject::tr("still open after %1").arg(length)
                           : block.whole.missed ? QObject::tr("%1, over budget").arg(length)
                                                : length;
    double width = textWidth(labelFont(), name);
    if (const qsizetype slash = name.lastIndexOf(u'/'); width > room.width() && slash + 1 < name.size()) {
        // The module is left out first, because neighbours often have the same one.
        name = name.mid(slash + 1);
        width = textWidth(labelFont(), name);
    }
    drawLabel(painter, room, name, labelFont(), scene.theme.text);
    room.setLeft(room.left() + width + 7);
    if (room.width() > narrowestLabelledBar && room.width() >= textWidth(smallFont(), figure)) {
        drawLabel(painter, room, figure, smallFont(), translucent(scene.theme.text, 0.78));
    }
}

void paintBar(QPainter &painter, const TimelineScene &scene, const TimelineBlock &block, double top)
{
    const Theme &theme = scene.theme;
    const QColor colour = theme.counterColour(block.whole.counter);
    QRectF box = boxOfRun(scene, block.whole, top);
    if (box.width() < narrowestBar) {
        painter.fillRect(box, colour);
    } else {
        box.adjust(0, 0, -1, 0);
        painter.fillRect(box, theme.tinted(colour, theme.dark ? 0.46 : 0.36));
        painter.fillRect(QRectF(box.left(), box.bottom() - 2, box.width(), 2), colour);
    }
    for (const MergedSpan &run : block.preempted) {
        const QRectF taken = boxOfRun(scene, run, top).intersected(box);
        const double density = densityOfRun(scene, run);
        painter.fillRect(taken, translucent(theme.panel, 0.82 * density));
        if (taken.width() >= narrowestBar && density > 0.9) {
            painter.fillRect(taken, QBrush(theme.tinted(colour, 0.3), Qt::BDiagPattern));
        }
    }
    if (block.whole.missed && box.width() >= narrowestLabelledBar) {
        painter.setPen(QPen(theme.trouble, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(box.adjusted(0, 0, -1, -1));
    }
    if (box.width() >= narrowestLabelledBar) {
        paintBarLabel(painter, scene, block, box);
    }
}

void paintMergedSpans(QPainter &painter, const TimelineScene &scene, const TimelineBlock &block, double top)
{
    const Theme &theme = scene.theme;
    const QRectF box = boxOfRun(scene, block.whole, top);
    // One row of pixels is stretched to the bar's height. A rectangle per slice would cost a call per pixel column.
    QImage row(static_cast<int>(box.width()), 1, QImage::Format_RGB32);
    row.fill(theme.tinted(theme.counterColour(block.whole.counter), 0.24));
    auto *pixels = reinterpret_cast<QRgb *>(row.bits());
    const auto pixelAt = [&](double x) {
        return pixels + std::clamp(static_cast<int>(x - box.left()), 0, row.width());
    };
    for (std::size_t index = 0; index < block.slices.size(); ++index) {
        const MergedSpan &slice = block.slices[index];
        // Up to the next slice, or rounding would leave stripes between evenly spaced spans.
        const Seconds until = index + 1 < block.slices.size() ? block.slices[index + 1].start : slice.end;
        const QRectF column = scene.scale.box({slice.start, slice.count == 1 ? slice.end : until}, top, barHeight);
        const double strength = 0.36 + 0.3 * densityOfRun(scene, slice);
        std::fill(pixelAt(column.left()), pixelAt(column.right()),
                  theme.tinted(theme.counterColour(slice.counter), strength).rgb());
    }
    painter.drawImage(box, row);
    if (box.width() >= 3 * narrowestLabelledBar) {
        drawBadge(painter, scene, box, QObject::tr("%1 spans").arg(countText({block.whole.count})));
    }
}

void paintMissSigns(QPainter &painter, const TimelineScene &scene, const TimelineBlock &block, double top,
                    double &freeFrom)
{
    const auto paintSign = [&](const MergedSpan &run) {
        if (const QRectF box = boxOfRun(scene, run, top);
            run.missed && (run.count > 1 || box.width() < narrowestLabelledBar) && box.center().x() >= freeFrom) {
            freeFrom = box.center().x() + missSignWidth;
            drawMissSign(painter, {box.center().x(), top + 7}, scene.theme);
        }
    };
    if (block.slices.empty()) {
        paintSign(block.whole);
    }
    std::ranges::for_each(block.slices, paintSign);
}

void paintLosses(QPainter &painter, const TimelineScene &scene, const TimelineBlock &block, double top)
{
    const QRectF box = boxOfRun(scene, block.whole, top);
    painter.fillRect(box, scene.theme.tinted(scene.theme.neutral, 0.18));
    painter.fillRect(box, QBrush(scene.theme.tinted(scene.theme.neutral, 0.7), Qt::FDiagPattern));
    if (box.width() >= 3 * narrowestLabelledBar) {
        const QString share = shareText({densityOfRun(scene, block.whole), true});
        drawBadge(painter, scene, box,
                  block.whole.count == 1 ? QObject::tr("spans did not arrive")
                                         : QObject::tr("lost for %1 of the time").arg(share));
    }
}

void paintSpanBand(QPainter &painter, const TimelineScene &scene, const Band &band)
{
    const TimelineTrack &track = scene.frame.tracks[band.index];
    const QRectF &area = scene.scale.area;
    for (std::size_t depth = 0; depth < band.rows; ++depth) {
        const double top = scene.y(band.rowTop(depth)) + 1;
        if (top + barHeight < area.top() || top > area.bottom()) {
            continue;
        }
        for (const TimelineBlock &block : track.rows[depth]) {
            if (track.lane.kind == Lane::Kind::Lost) {
                paintLosses(painter, scene, block, top);
            } else if (block.slices.empty()) {
                paintBar(painter, scene, block, top);
            } else {
                paintMergedSpans(painter, scene, block, top);
            }
        }
        double freeFrom = 0;
        for (const TimelineBlock &block : track.rows[depth]) {
            if (block.whole.missed) {
                paintMissSigns(painter, scene, block, top, freeFrom);
            }
        }
    }
}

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

QRectF acrossTracks(const TimelineScene &scene, TimeRange range)
{
    return scene.scale.box(range, scene.scale.area.top(), scene.scale.area.height());
}

/// From the ruler's flags down through all tracks.
void drawMomentLine(QPainter &painter, const TimelineScene &scene, Seconds moment, const QColor &colour)
{
    painter.fillRect(scene.scale.box({moment, moment}, flagRowHeight, scene.scale.area.bottom() - flagRowHeight),
                     colour);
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

void paintSelectedSpan(QPainter &painter, const TimelineScene &scene, const Span &span)
{
    const auto [band, typical] = bandsOfLane(scene.frame, scene.bands, span.lane);
    if (band == nullptr || span.depth >= band->rows) {
        return;
    }
    const double top = scene.y(band->rowTop(span.depth));
    painter.setBrush(Qt::NoBrush);
    if (scene.marks.due) {
        // The wait is drawn in the typical call's band, because the span's own row shows what caused the wait.
        const QRectF wait = scene.scale.box(*scene.marks.due, typical != nullptr ? scene.y(typical->rowTop(0)) : top,
                                            spanRowHeight - 1);
        painter.setPen(QPen(scene.theme.caution, 1, Qt::DashLine));
        painter.drawRect(wait);
        drawBadge(painter, scene, wait,
                  QObject::tr("started %1 late")
                      .arg(scene.text(scene.frame.session.rate().cycles(scene.marks.due->length()))));
        painter.setBrush(Qt::NoBrush);
    }
    painter.setPen(QPen(scene.theme.text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(scene.scale.box({span.start, span.end}, top, spanRowHeight).adjusted(-1, 0, 0, 0));
}

/// Hatches the ranges without data, and says why they have none.
void paintMissingData(QPainter &painter, const TimelineScene &scene)
{
    const auto paint = [&](TimeRange range, const QString &reason) {
        const QRectF box = acrossTracks(scene, range);
        painter.fillRect(box, QBrush(scene.theme.tinted(scene.theme.neutral, 0.3), Qt::FDiagPattern));
        drawBadge(painter, scene, {box.left(), box.bottom() - 26, box.width(), 22}, reason);
    };
    for (const TimeRange &gap : scene.frame.values.gaps) {
        paint(gap, gap == scene.frame.session.finalSilence()
                       ? QObject::tr("the board has been silent for %1").arg(secondsText(gap.length()))
                       : QObject::tr("nothing arrived"));
    }
    for (const TimeRange &missing : scene.frame.spansMissing) {
        paint(missing, QObject::tr("the last spans did not arrive"));
    }
    if (const std::vector<TimeRange> &trimmed = scene.frame.trimmed; !trimmed.empty()) {
        paint({trimmed.front().from, trimmed.back().to},
              QObject::tr("trimmed to the size limit: only the worst moments are left"));
    }
}

void paintCursors(QPainter &painter, const TimelineScene &scene, TimeRange cursors)
{
    const Theme &theme = scene.theme;
    const TimeRange between{std::min(cursors.from, cursors.to), std::max(cursors.from, cursors.to)};
    const QRectF bar = scene.scale.box(between, flagRowHeight, 2);
    const QRectF &area = scene.scale.area;
    if (bar.right() < area.left() || bar.left() > area.right()) {
        return;
    }
    painter.fillRect(bar, theme.text);
    drawMomentLine(painter, scene, between.from, theme.text);
    drawMomentLine(painter, scene, between.to, theme.text);
    const QString text = distanceText(between.length(), scene.frame.session.rate());
    const double width = textWidth(smallFont(), text) + 10;
    const double centre = (std::max(bar.left(), area.left()) + std::min(bar.right(), area.right())) / 2;
    const double left = std::max(std::min(centre - width / 2, area.right() - width), area.left());
    drawFlag(painter, {std::round(left), 1, width, flagRowHeight - 1}, text, theme.text, theme.panel);
}

/// The lines go behind the spans, and are left out if they would hide them: a board in a boot loop has hundreds.
void paintReboots(QPainter &painter, const TimelineScene &scene)
{
    const Theme &theme = scene.theme;
    const std::vector<Seconds> &reboots = scene.frame.values.reboots;
    const auto flag = [&](double x, const QString &text) {
        const QRectF box(x, 1, textWidth(smallFont(), text) + 10, flagRowHeight - 1);
        drawFlag(painter, box, text, theme.tinted(theme.caution, 0.25), theme.text);
        return box.right();
    };
    constexpr double minMeanSpacing = 50;
    const bool crowded = static_cast<double>(reboots.size()) * minMeanSpacing > scene.scale.area.width();
    double freeFrom = 0;
    for (const Seconds reboot : reboots) {
        if (crowded) {
            painter.fillRect(scene.scale.box({reboot, reboot}, flagRowHeight - 6, 6), theme.caution);
            continue;
        }
        drawMomentLine(painter, scene, reboot, theme.caution);
        if (const double x = std::floor(scene.scale.x(reboot)); x >= freeFrom) {
            freeFrom = flag(x, QObject::tr("reboot"));
        }
    }
    if (crowded) {
        flag(std::floor(scene.scale.x(reboots.front())), QObject::tr("%1 reboots").arg(countText({reboots.size()})));
    }
}

void paintMarks(QPainter &painter, const TimelineScene &scene)
{
    const Theme &theme = scene.theme;
    const auto paintRange = [&](TimeRange range, const QColor &colour) {
        painter.fillRect(acrossTracks(scene, range), translucent(colour, 0.1));
        drawMomentLine(painter, scene, range.from, colour);
        drawMomentLine(painter, scene, range.to, colour);
    };
    if (scene.selection) {
        paintRange(*scene.selection, theme.accent);
    }
    if (scene.marks.highlighted) {
        paintRange(*scene.marks.highlighted, theme.caution);
    }
    for (std::size_t index = 0; index < scene.marks.bookmarks.size(); ++index) {
        if (const Bookmark &bookmark = scene.marks.bookmarks[index]; scene.scale.view.contains(bookmark.at)) {
            drawMomentLine(painter, scene, bookmark.at, theme.good);
            drawFlag(painter, bookmarkFlag(scene, index), QString::fromStdString(bookmark.name),
                     theme.tinted(theme.good, 0.3), theme.text);
        }
    }
    for (const Seconds crash : scene.frame.crashes) {
        const QString text = QObject::tr("crash");
        const double width = textWidth(smallFont(), text) + 10;
        const double left = std::min(std::floor(scene.scale.x(crash)), scene.scale.area.right() - width);
        drawMomentLine(painter, scene, crash, theme.trouble);
        drawFlag(painter, {left, 1, width, flagRowHeight - 1}, text, theme.trouble, theme.panel);
    }
    if (scene.marks.cursors) {
        paintCursors(painter, scene, *scene.marks.cursors);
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

QRectF bookmarkFlag(const TimelineScene &scene, std::size_t index)
{
    constexpr double widestFlag = 180;
    const std::vector<Bookmark> &bookmarks = scene.marks.bookmarks;
    const double x = std::floor(scene.scale.x(bookmarks[index].at));
    const double next = index + 1 < bookmarks.size() ? scene.scale.x(bookmarks[index + 1].at) - 2 : HUGE_VAL;
    const double wanted = textWidth(smallFont(), QString::fromStdString(bookmarks[index].name)) + 10;
    const double room = std::min(next, scene.scale.area.right()) - x;
    return {x, 1, std::max(std::min({wanted, widestFlag, room}), 6.0), flagRowHeight - 1};
}

void drawMissSign(QPainter &painter, QPointF tip, const Theme &theme)
{
    const std::array corners{tip, tip + QPointF(-5, -8), tip + QPointF(5, -8)};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.panel, 1));
    painter.setBrush(theme.trouble);
    painter.drawConvexPolygon(corners.data(), corners.size());
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace cyclesight
