#include "gui/widgets/panel.h"

#include "gui/widgets/appearance.h"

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

Panel::Panel(const QString &title)
    : m_title(new ElidedLabel({}, "title")), m_caption(new ElidedLabel({}, "dim")), m_header(new QHBoxLayout),
      m_body(new QVBoxLayout(this))
{
    setProperty("role", "surface");
    auto *header = new QWidget;
    header->setObjectName("panelHeader");
    header->setFixedHeight(36);
    header->setLayout(m_header);
    m_header->setContentsMargins(8, 2, 3, 2);
    m_header->setSpacing(4);
    m_header->addWidget(m_title);
    m_header->addWidget(m_caption, 1);
    m_caption->setContentsMargins(4, 0, 0, 0);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    // Square contents stay clear of the rounded corners.
    m_body->setContentsMargins(5, 3, 5, 5);
    m_body->setSpacing(0);
    m_body->addWidget(header);
    setTitle(title);
}

void Panel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    drawSurface(painter, rect(), currentTheme().panel, currentTheme().border);
}

void Panel::setTitle(const QString &title)
{
    m_title->setText(title);
    m_title->setHidden(title.isEmpty());
}

void Panel::setCaption(const QString &caption)
{
    m_caption->setText(caption);
}

void Panel::addLeadingControl(QWidget *control, int stretch)
{
    m_header->insertWidget(m_header->indexOf(m_title), control, stretch);
}

void Panel::addControl(QWidget *control)
{
    m_header->addWidget(control);
}

} // namespace cyclesight
