#include "gui/widgets/surface.h"

namespace cyclesight {

void drawSurface(QPainter &painter, const QRect &bounds, const QColor &fill, const QColor &outline)
{
    constexpr int radius = 8;
    const QRect tall = bounds.adjusted(radius, 0, -radius, 0);
    const QRect wide = bounds.adjusted(0, radius, 0, -radius);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(tall.adjusted(0, 1, 0, -1), fill);
    painter.fillRect(wide.left(), wide.top(), radius, wide.height(), fill);
    painter.fillRect(tall.right() + 1, wide.top(), radius, wide.height(), fill);
    painter.fillRect(tall.left(), tall.top(), tall.width(), 1, outline);
    painter.fillRect(tall.left(), tall.bottom(), tall.width(), 1, outline);
    painter.fillRect(wide.left(), wide.top(), 1, wide.height(), outline);
    painter.fillRect(wide.right(), wide.top(), 1, wide.height(), outline);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    for (const bool right : {false, true}) {
        for (const bool bottom : {false, true}) {
            const QPoint centre(right ? tall.right() + 1 : tall.left(), bottom ? wide.bottom() + 1 : wide.top());
            painter.setClipRect(centre.x() - (right ? 0 : radius), centre.y() - (bottom ? 0 : radius), radius, radius);
            painter.drawEllipse(QPointF(centre), radius - 0.5, radius - 0.5);
        }
    }
    painter.restore();
}

} // namespace cyclesight
