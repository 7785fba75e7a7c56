#include "gui/widgets/panel.h"

#include "gui/widgets/look.h"
#include "gui/widgets/surface.h"

namespace cyclesight {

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
