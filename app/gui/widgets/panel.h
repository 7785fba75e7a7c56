#pragma once

#include "gui/widgets/plain_text.h"

#include <QBoxLayout>
#include <QFrame>
#include <QPainter>

namespace cyclesight {

/// The rounded, outlined background of a panel or a card. Only its corners are antialiased: a rounded rectangle of a
/// panel's size, as the style sheet would draw it, costs more than the chart on it.
void drawSurface(QPainter &painter, const QRect &bounds, const QColor &fill, const QColor &outline);

/// A rounded surface with a header row: title, dim caption, then controls at the right.
class Panel : public QFrame {
public:
    explicit Panel(const QString &title = {});

    void setTitle(const QString &title);
    void setCaption(const QString &caption);
    /// Before the title.
    void addLeadingControl(QWidget *control, int stretch = 0);
    void addControl(QWidget *control);
    /// Below the header.
    QVBoxLayout *body() const { return m_body; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    ElidedLabel *m_title;
    ElidedLabel *m_caption;
    QHBoxLayout *m_header;
    QVBoxLayout *m_body;
};

} // namespace cyclesight
