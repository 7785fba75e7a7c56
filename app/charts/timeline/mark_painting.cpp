#include "charts/timeline/mark_painting.h"

#include "charts/painting/labels.h"
#include "charts/timeline/flags.h"
#include "charts/timeline/time_ruler.h"
#include "text/timeline_text.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace cyclesight {
namespace {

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

} // namespace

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

} // namespace cyclesight
