#include "gui/timeline/timeline_scene.h"

#include "analysis/system/system.h"
#include "charts/model/chart_text.h"
#include "gui/timeline/time_ruler.h"

namespace cyclesight {
namespace {

constexpr double flagRowHeight = 18;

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

void drawFlag(QPainter &painter, const QRectF &box, const QString &text, const QColor &fill, const QColor &ink)
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 3, 3);
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (box.width() > 24) {
        drawLabel(painter, box.adjusted(5, 0, -5, 0), text, smallFont(), ink);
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
    QRectF row(20, scene.y(band.rowTop(0)), timelineNamesWidth - 26, spanRowHeight);
    const auto draw = [&](const QString &name, const QColor &ink) {
        drawLabel(painter, row, fittedNames({name}, labelFont(), row.width()).constFirst(), labelFont(), ink);
    };
    if (band.kind == Band::Kind::CoreHeading) {
        const QRectF heading(0, scene.y(band.top), scene.scale.area.right(), band.height - 1);
        painter.fillRect(heading, theme.tinted(theme.text, 0.05));
        drawLabel(painter, heading.adjusted(8, 0, 0, 0), TimelineWording::tr("Core %1").arg(band.index), strongFont(),
                  theme.text);
    } else if (band.kind == Band::Kind::Console) {
        draw(TimelineWording::tr("Console"), theme.dimText);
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
        draw(track.name, track.typical || track.lane.kind == Lane::Kind::Lost ? theme.dimText : theme.text);
        if (band.rows > 1) {
            // The core's heading may have scrolled out of sight.
            QStringList role{track.role,
                             scene.frame.cores > 1 ? TimelineWording::tr("core %1").arg(track.lane.core) : QString()};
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

void paintBands(QPainter &painter, const TimelineScene &scene)
{
    const QRectF &area = scene.scale.area;
    for (const Band &band : scene.bands) {
        const QRectF strip(0, scene.y(band.top), area.right(), band.height);
        if (strip.bottom() < area.top() || strip.top() > area.bottom()) {
            continue;
        }
        painter.setClipRect(QRectF(0, area.top(), area.right(), area.height()));
        if (band.kind == Band::Kind::Track && scene.frame.tracks[band.index].typical) {
            painter.fillRect(strip, translucent(scene.theme.text, 0.04));
        }
        painter.fillRect(QRectF(0, strip.bottom() - 1, strip.width(), 1), scene.theme.grid);
        paintBandName(painter, scene, band);
        painter.setClipRect(area);
        if (band.kind == Band::Kind::Track) {
            paintSpanBand(painter, scene, band);
        } else if (band.kind == Band::Kind::Value) {
            paintValueBand(painter, scene, band);
        } else if (band.kind == Band::Kind::Console) {
            paintConsoleBand(painter, scene, band);
        }
    }
}

void paintSelectedSpan(QPainter &painter, const TimelineScene &scene, const Span &span)
{
    const auto band = std::ranges::find_if(scene.bands, [&](const Band &each) {
        return each.kind == Band::Kind::Track && scene.frame.tracks[each.index].id == span.lane;
    });
    if (band == scene.bands.end() || span.depth >= band->rows) {
        return;
    }
    const double top = scene.y(band->rowTop(span.depth));
    painter.setBrush(Qt::NoBrush);
    if (scene.marks.due) {
        // The twin's band has room for it, whereas the span's own row shows what kept it waiting.
        const bool hasTwin = band->index + 1 < scene.frame.tracks.size() && scene.frame.tracks[band->index + 1].typical;
        const QRectF wait =
            scene.scale.box(*scene.marks.due, hasTwin ? scene.y((band + 1)->rowTop(0)) : top, spanRowHeight - 1);
        painter.setPen(QPen(scene.theme.caution, 1, Qt::DashLine));
        painter.drawRect(wait);
        drawPlate(painter, scene, wait,
                  TimelineWording::tr("started %1 late")
                      .arg(scene.text(scene.frame.session.rate().cycles(scene.marks.due->length()))));
        painter.setBrush(Qt::NoBrush);
    }
    painter.setPen(QPen(scene.theme.text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(scene.scale.box({span.start, span.end}, top, spanRowHeight).adjusted(-1, 0, 0, 0));
}

/// Where there is nothing to see, and why.
void paintAbsences(QPainter &painter, const TimelineScene &scene)
{
    const auto paint = [&](TimeRange range, const QString &reason) {
        const QRectF box = acrossTracks(scene, range);
        painter.fillRect(box, QBrush(scene.theme.tinted(scene.theme.neutral, 0.3), Qt::FDiagPattern));
        drawPlate(painter, scene, {box.left(), box.bottom() - 26, box.width(), 22}, reason);
    };
    for (const TimeRange &gap : scene.frame.values.gaps) {
        paint(gap, TimelineWording::tr("nothing arrived"));
    }
    if (const std::vector<TimeRange> &trimmed = scene.frame.trimmed; !trimmed.empty()) {
        paint({trimmed.front().from, trimmed.back().to},
              TimelineWording::tr("trimmed to the size limit: only the worst moments are left"));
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
            freeFrom = flag(x, TimelineWording::tr("reboot"));
        }
    }
    if (crowded) {
        flag(std::floor(scene.scale.x(reboots.front())),
             TimelineWording::tr("%1 reboots").arg(countText({reboots.size()})));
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
    if (scene.marks.sought) {
        paintRange(*scene.marks.sought, theme.caution);
    }
    for (std::size_t index = 0; index < scene.marks.bookmarks.size(); ++index) {
        if (const Bookmark &bookmark = scene.marks.bookmarks[index]; scene.scale.view.contains(bookmark.at)) {
            drawMomentLine(painter, scene, bookmark.at, theme.good);
            drawFlag(painter, bookmarkFlag(scene, index), QString::fromStdString(bookmark.name),
                     theme.tinted(theme.good, 0.3), theme.text);
        }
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
    paintAbsences(painter, scene);
    paintBands(painter, scene);
    painter.setClipRect(area);
    if (scene.marks.span) {
        paintSelectedSpan(painter, scene, *scene.marks.span);
    }
    painter.setClipRect(QRectF(area.left(), 0, area.width() + 1, area.bottom()));
    paintMarks(painter, scene);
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

QColor translucent(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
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

void drawPlate(QPainter &painter, const TimelineScene &scene, const QRectF &box, const QString &text)
{
    const double left = std::max(box.left(), scene.scale.area.left());
    const double right = std::min(box.right(), scene.scale.area.right());
    if (const double width = textWidth(smallFont(), text) + 10; width + 8 <= right - left) {
        const QRectF plate(std::round((left + right - width) / 2), std::round(box.center().y() - 7.5), width, 15);
        drawFlag(painter, plate, text, translucent(scene.theme.panel, 0.86), scene.theme.text);
    }
}

} // namespace cyclesight
