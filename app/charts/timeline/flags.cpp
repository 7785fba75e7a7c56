#include "charts/timeline/flags.h"

#include "charts/painting/labels.h"

#include <algorithm>
#include <cmath>

namespace cyclesight {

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

void drawBadge(QPainter &painter, const TimelineScene &scene, const QRectF &box, const QString &text)
{
    const double left = std::max(box.left(), scene.scale.area.left());
    const double right = std::min(box.right(), scene.scale.area.right());
    if (const double width = textWidth(smallFont(), text) + 10; width + 8 <= right - left) {
        const QRectF badge(std::round((left + right - width) / 2), std::round(box.center().y() - 7.5), width, 15);
        drawFlag(painter, badge, text, translucent(scene.theme.panel, 0.86), scene.theme.text);
    }
}

} // namespace cyclesight
