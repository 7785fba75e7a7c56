// What shares the ruler with the spans: the firmware's values and its console.

#include "charts/model/chart_text.h"
#include "gui/timeline/timeline_scene.h"

namespace cyclesight {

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
    const QColor wash = scene.theme.tinted(colour, 0.13);
    for (std::size_t index = 0; index < series.points.size(); ++index) {
        const HistoryPoint &point = series.points[index];
        const HistoryPoint *next = index + 1 < series.points.size() ? &series.points[index + 1] : nullptr;
        const Seconds until = next == nullptr ? scene.frame.session.extent().to : next->afterGap ? point.at : next->at;
        const double level = yOf(point.mean);
        const QRectF held = scene.scale.box({point.at, until}, level, 1);
        painter.fillRect(held.adjusted(0, 0, 0, plot.bottom() + 3 - level), wash);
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
        const QString text = mark.count == 1 ? QString::fromStdString(mark.text)
                                             : TimelineWording::tr("%1 lines").arg(countText({mark.count}));
        if (wide) {
            drawPlate(painter, scene, box, text);
        } else {
            drawLabel(painter, room, text, smallFont(), scene.theme.dimText, leftOfIt ? Qt::AlignRight : Qt::AlignLeft);
        }
    }
}

} // namespace cyclesight
