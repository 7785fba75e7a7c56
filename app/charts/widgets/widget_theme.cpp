#include "charts/widgets/widget_theme.h"

#include <QVariant>
#include <QWidget>

namespace cyclesight {

namespace {

constexpr auto coloursProperty = "counterColours";

} // namespace

void setCounterColours(QWidget &widget, const CounterColours &colours)
{
    if (widget.property(coloursProperty).value<CounterColours>() != colours) {
        widget.setProperty(coloursProperty, QVariant::fromValue(colours));
        // A widget that paints its whole area is not painted again with its parent.
        for (QWidget *child : widget.findChildren<QWidget *>()) {
            child->update();
        }
    }
}

Theme themeOf(const QWidget &widget)
{
    const Theme &theme = themeOf(widget.palette());
    for (const QWidget *holder = &widget; holder != nullptr; holder = holder->parentWidget()) {
        if (const QVariant colours = holder->property(coloursProperty); colours.isValid()) {
            return theme.with(colours.value<CounterColours>());
        }
    }
    return theme;
}

} // namespace cyclesight
