#include "charts/timeline/span_painting.h"

#include "charts/painting/labels.h"
#include "charts/timeline/flags.h"
#include "text/timeline_text.h"

#include <QImage>
#include <QObject>

#include <algorithm>
#include <array>

namespace cyclesight {
namespace {

constexpr double barHeight = spanRowHeight - 2;
constexpr double narrowestBar = 5;
constexpr double narrowestLabelledBar = 30;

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

} // namespace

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
