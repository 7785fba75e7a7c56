#pragma once

#include <QLabel>

/// Qt reads markup into labels and tooltips, and `&` into menus and buttons. Users' text goes through these.
namespace cyclesight {

/// A label that never reads markup. `role` picks its look in the style sheet: "dim", "title", "heading", "hero".
QLabel *plainLabel(const QString &text = {}, const char *role = "");
QString plainToolTip(const QString &text);
QString plainMenuText(QString text);

/// Changes the style sheet's `role` of a widget that may be showing.
void setRole(QWidget *widget, const char *role);

/// One line of plain text that is shortened in a narrow layout, and then shows the whole in its tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString &text = {}, const char *role = "");

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
};

} // namespace cyclesight
