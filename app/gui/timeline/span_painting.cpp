// The rows of one lane: single spans as labelled bars, and crowds as columns under their count.

#include "charts/model/chart_text.h"
#include "gui/timeline/timeline_scene.h"

namespace cyclesight {
namespace {

constexpr double barHeight = spanRowHeight - 2;
constexpr double narrowestBar = 5;
constexpr double narrowestLabelledBar = 30;

QRectF boxOfRun(const TimelineScene &scene, const Run &run, double top)
{
    return scene.scale.box({run.start, run.end}, top, barHeight);
}

/// How much of the box's time the run's spans took, from 0 to 1.
double densityOfRun(const TimelineScene &scene, const Run &run)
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
    const QString figure = block.open           ? TimelineWording::tr("still open after %1").arg(length)
                           : block.whole.missed ? TimelineWording::tr("%1, over budget").arg(length)
                                                : length;
    double width = textWidth(labelFont(), name);
    if (const qsizetype slash = name.lastIndexOf(u'/'); width > room.width() && slash + 1 < name.size()) {
        // The module is the part that neighbours share.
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
    for (const Run &run : block.preempted) {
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

void paintCrowd(QPainter &painter, const TimelineScene &scene, const TimelineBlock &block, double top)
{
    const Theme &theme = scene.theme;
    const QRectF box = boxOfRun(scene, block.whole, top);
    painter.fillRect(box, theme.tinted(theme.counterColour(block.whole.counter), 0.24));
    for (std::size_t index = 0; index < block.slices.size(); ++index) {
        const Run &slice = block.slices[index];
        // Up to the next slice, or rounding would cut a steady crowd into stripes.
        const Seconds until = index + 1 < block.slices.size() ? block.slices[index + 1].start : slice.end;
        const bool apart = slice.count == 1;
        const QRectF column = scene.scale.box({slice.start, apart ? slice.end : until}, top, barHeight);
        const double strength = 0.36 + 0.3 * densityOfRun(scene, slice);
        painter.fillRect(column, theme.tinted(theme.counterColour(slice.counter), strength));
    }
    if (box.width() >= 3 * narrowestLabelledBar) {
        drawPlate(painter, scene, box, TimelineWording::tr("%1 spans").arg(countText({block.whole.count})));
    }
}

void paintMissSigns(QPainter &painter, const TimelineScene &scene, const TimelineBlock &block, double top,
                    double &freeFrom)
{
    const auto paintSign = [&](const Run &run) {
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
        drawPlate(painter, scene, box,
                  block.whole.count == 1 ? TimelineWording::tr("spans did not arrive")
                                         : TimelineWording::tr("lost for %1 of the time").arg(share));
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
                paintCrowd(painter, scene, block, top);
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

} // namespace cyclesight
