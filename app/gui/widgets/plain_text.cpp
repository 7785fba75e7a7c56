#include "gui/widgets/plain_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QStyle>
#include <QToolTip>

namespace cyclesight {

QLabel *plainLabel(const QString &text, const char *role)
{
    auto *label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    return label;
}

QString plainToolTip(const QString &text)
{
    if (text.isEmpty()) {
        return {};
    }
    constexpr int longestUnwrapped = 90;
    const QStringList lines = text.split('\n');
    const bool wraps = std::ranges::any_of(lines, [](const QString &line) { return line.size() > longestUnwrapped; });
    return QString("<p style='white-space:%1'>%2</p>").arg(wraps ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString plainMenuText(QString text)
{
    return text.replace('&', "&&");
}

void setRole(QWidget *widget, const char *role)
{
    if (widget->property("role").toString() != role) {
        widget->setProperty("role", role);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

ElidedLabel::ElidedLabel(const QString &text, const char *role)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setProperty("role", role);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent *event)
{
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), plainToolTip(text()), this);
        return true;
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QRect room = contentsRect();
    const bool fits = fontMetrics().horizontalAdvance(text()) <= room.width();
    // A few letters and an ellipsis say nothing, and look like a fault.
    constexpr int minLetters = 12;
    if (!fits && room.width() < minLetters * fontMetrics().averageCharWidth()) {
        return;
    }
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(room, static_cast<int>(alignment()) | Qt::TextSingleLine,
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
}

} // namespace cyclesight
