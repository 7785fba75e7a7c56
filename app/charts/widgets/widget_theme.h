#pragma once

#include "charts/model/theme.h"

class QWidget;

namespace cyclesight {

/// Like a palette, the colours hold for the widget and for all inside it that have none of their own.
void setCounterColours(QWidget &widget, const CounterColours &colours);

/// Light or dark as the widget's palette is, with the counters' colours that hold for it.
Theme themeOf(const QWidget &widget);

} // namespace cyclesight
